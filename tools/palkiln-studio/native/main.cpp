#include <algorithm>
#include <chrono>
#include <thread>

#include "../../palkiln/command_line.h"
#include "../../palkiln/studio_command.h"
#include "opening.h"
#include "palkiln/base/limits.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/platform/child_process.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/signals.h"
#include "palkiln/platform/terminal.h"
#include "palkiln/project/watch.h"
#include "palkiln/sources/archives.h"
#include "palkiln/sources/recipe_file.h"
#include "server.h"

namespace palkiln {
namespace {

bool is_palette(const Path& path) {
  if (is_built_in_palette(path)) return !is_folder(path);
  if (is_folder(path) || !file_status(path)) return false;
  return extension_of(path) == ".toml" ? is_ramps_toml(read_file(path, kMaxSmallFileBytes))
                                       : !has_picture_extension(path, {}) && !is_archive_name(path);
}

bool is_project(const Path& path) {
  return is_folder(path) ? file_status(project_file_at(path)).has_value()
                         : extension_of(path) == ".toml" && !is_recipe_file(path);
}

Studio open_studio(const StudioOptions& options, const OptionList& list) {
  std::vector<Path> inputs = options.inputs;
  if (!inputs.empty() && is_palette(inputs[0]))
    throw UsageError("{} is neither a project nor a picture; give a palette with -p",
                     inputs[0].generic_string());
  const bool has_palette = std::ranges::any_of(list.within(options.palette), &Option::is_given);
  if (inputs.empty() || !is_project(inputs[0])) {
    const std::optional<Path> around = project_file_around();
    if (has_palette || !around)
      return studio_with_left_overs(loose_workbench(inputs, options.palette.palette,
                                                    list.within(options.palette, *list.names())));
    inputs.insert(inputs.begin(), *around);
  } else if (has_palette) {
    throw UsageError("a project has its own palette; give either {} or -p",
                     inputs[0].generic_string());
  }
  const InputSet pictures{std::span(inputs).subspan(1)};
  Studio studio = studio_with_left_overs(Workbench(project_file_at(inputs[0])));
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const Input picture = pictures[i];
    studio.drop(picture.relative.generic_string(),
                picture.member ? picture.member->read() : read_file(picture.path));
  }
  return studio;
}

[[noreturn]] void follow_files(SharedStudio& studio) {
  FolderWatch folders;
  const auto watch_files = [&](const Draft& draft) {
    watch_around(folders, draft.file);
    try {
      watch_sources(folders, project_of(draft));
    } catch (const Error&) {
      watch_around(folders, draft.palette_file);  // The studio says what is wrong.
    }
  };
  while (true) {
    watch_files(studio.follow_disk());
    studio.follow_disk();  // For what was saved while the watches were being set.
    folders.wait(std::chrono::hours(1));
  }
}

[[noreturn]] void render(SharedStudio& studio) {
  while (true) studio.render_next(true);
}

int run_studio(const StudioOptions& options, const OptionList& list) {
  auto studio = std::make_unique<SharedStudio>(open_studio(options, list));
  serve(*studio, options.port, [&](const std::string& address) {
    write_file_atomically("-", as_bytes(address + '\n'));
    print_text(stderr, "The studio is at this address until you press Ctrl-C.\n");
    // From here on, the studio and its threads end only with the process.
    std::thread(render, std::ref(*studio)).detach();
    std::thread(follow_files, std::ref(*studio.release())).detach();
    try {
      if (!options.stays_closed) open_in_browser(address);
    } catch (const Error&) {
      print_text(stderr, "No browser could be started, so open it yourself.\n");
    }
  });
  return kDone;
}

}  // namespace

}  // namespace palkiln

int main(int argc, char** argv) {
  palkiln::install_signal_handlers();
  palkiln::reuse_freed_memory();
  return palkiln::run_program(palkiln::studio_command("palkiln-studio", palkiln::run_studio), argc,
                              argv);
}
