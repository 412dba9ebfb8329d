// Renders .blend files as sprite frames, with the add-on that the library carries.

#include <algorithm>
#include <mutex>

#include "palkiln/base/embedded.h"
#include "palkiln/base/file_names.h"
#include "palkiln/base/lists.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/platform/child_process.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/scratch_folder.h"

namespace palkiln {
namespace {

struct BlenderJob {
  std::vector<Path> inputs;
  Path output;
  std::string program = "blender";
  // The options that are passed on to the add-on.
  struct Addon {
    std::vector<std::string> actions;
    std::optional<int> directions, step;
    std::optional<double> filter_width;
    std::optional<Size> size;
    std::string model, name, doom, front, ground;
    bool weapon = false, glow = false;
  } addon;
};

OptionList options_of(BlenderJob& job) {
  OptionList list;
  list.inputs(job.inputs, "The .blend files").is_required = true;
  list.output("FOLDER", job.output, "Where the frames go");
  Option& program = list.text("blender", "PROGRAM", job.program, "Blender itself");
  program.environment = "PALKILN_BLENDER";
  program.is_in_fingerprint = false;  // It differs from machine to machine.
  list.text("model", "OBJECT", job.addon.model, "The object that plays the actions");
  list.add_each("action", job.addon.actions, text_syntax("NAME"), "An action to render");
  list.integer("directions", job.addon.directions, 1, 16, "1, 4, 8 or 16");
  list.integer("step", job.addon.step, 1, 1000, "Render every Nth frame");
  list.choice("front", job.addon.front, {"y-", "x+", "y+", "x-", "camera"},
              "The way the model faces");
  list.text("ground", "X,Y,Z", job.addon.ground, "The point that the model turns about");
  list.add("size", job.addon.size, size_syntax(), "The size of a frame");
  list.number("filter-width", job.addon.filter_width, 0.01, 10, "Wider is softer");
  list.text("name", "NAME", job.addon.name, "The start of each file's name");
  list.text("doom", "NNNN", job.addon.doom, "Name the files as this Doom sprite");
  list.flag("weapon", job.addon.weapon, "Render one first-person view, from the scene's camera");
  list.flag("glow", job.addon.glow, "Fail if the engine cannot tell what glows");
  return list;
}

// What the add-on has printed. Its lines start with a word that tells them from Blender's own.
struct AddonReport {
  std::string error, last_line;
  Warnings warnings;
  std::vector<Path> files_read;

  void take(std::string_view line, const std::function<void(int, int)>& on_progress) {
    const auto after = [&](std::string_view word) { return std::string(line.substr(word.size())); };
    const std::vector<std::string_view> counts = split(line.substr(0, line.find(']')), "[/");
    if (line.starts_with("error: ")) {
      error = after("error: ");
    } else if (line.starts_with("warning: ")) {
      warnings.push_back({Warning::Kind::kAdvice, after("warning: ")});
    } else if (line.starts_with("reads: ")) {
      files_read.emplace_back(after("reads: "));
    } else if (line.starts_with('[') && counts.size() == 2 && to_int(counts[0]) &&
               to_int(counts[1])) {
      on_progress(to_int(counts[0]).value_or(0), to_int(counts[1]).value_or(1));
    } else if (!trimmed(line).empty() && line != "Blender quit") {
      last_line = line;
    }
  }
};

// Writes the add-on into `folder`, and returns its script.
Path unpack_addon(const Path& folder) {
  constexpr std::string_view kHome = "tools/blender/";
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(kHome))
      write_file_atomically(folder / file.path.substr(kHome.size()), file.bytes);
  }
  return folder / "palkiln_sprites" / "headless.py";
}

AddonReport run_blender(const std::vector<std::string>& command,
                        const std::function<void(int, int)>& on_progress) {
  static std::mutex one_at_a_time;  // Blender uses every core.
  const std::scoped_lock lock(one_at_a_time);
  AddonReport report;
  int status = 0;
  try {
    status =
        run_child_process(command, [&](std::string_view line) { report.take(line, on_progress); });
  } catch (const Error& error) {
    throw Error(
        "cannot start Blender as \"{}\": {}; install it, or give its path as the key \"blender\" "
        "or in PALKILN_BLENDER",
        command[0], error.what());
  }
  if (status != 0 && report.error.empty())
    throw Error("Blender stopped with status {}: {}", status, report.last_line);
  if (status != 0) throw Error("{}", report.error);
  return report;
}

// Removes the glow masks that palkiln 2.0 rendered beside each frame, since they would not fit the
// new frames. Such a mask has a mark in the chunk after the PNG's header, so a painted mask stays.
// `--check` never renders, and so removes nothing.
void remove_rendered_masks(Product& product, const Path& folder) {
  using namespace std::string_view_literals;
  constexpr std::string_view kMark = "tEXtSoftware\0palkiln sprites"sv;
  constexpr int kMarkOffset = 37;
  int count = 0;
  for (const OutputFile& frame : product.files) {
    const Path mask = folder / (frame.path.stem().string() + "_glow.png");
    if (!file_status(mask) || is_folder(mask)) continue;
    if (const Bytes mark = read_file_part(mask, kMarkOffset, kMark.size());
        as_text(mark) == kMark) {
      remove_file(mask);
      ++count;
    }
  }
  if (count == 0) return;
  product.warnings.push_back(
      {Warning::Kind::kChanged,
       fmt::format("removed {} glow mask{} of an earlier render; frames hold their glow", count,
                   count == 1 ? "" : "s"),
       folder.generic_string()});
}

Product render_frames(const BlenderJob& job, const Path& blend,
                      const std::vector<std::string>& arguments, const OnActivity& on_activity) {
  if (!file_status(blend)) throw Error("there is no such file");
  const ScratchFolder scratch;
  const Path frames = scratch.path() / "frames";
  std::vector<std::string> command = {job.program,
                                      "--background",
                                      normal_path(blend).generic_string(),
                                      "--python-exit-code",
                                      "1",
                                      "--python",
                                      unpack_addon(scratch.path()).generic_string(),
                                      "--",
                                      "--list-files",
                                      "--output",
                                      frames.generic_string()};
  append(command, arguments);
  AddonReport report = run_blender(command, [&](int done, int total) {
    if (on_activity) on_activity("rendering " + blend.generic_string(), done, total);
  });
  if (!is_folder(frames)) throw Error("Blender rendered nothing: {}", report.last_line);

  Product product{.warnings = about(blend.generic_string(), std::move(report.warnings)),
                  .also_read = std::move(report.files_read)};
  std::vector<FolderEntry> entries = list_folder(frames);
  std::ranges::sort(entries, natural_less, &FolderEntry::name);
  for (const FolderEntry& entry : entries)
    product.files.push_back({job.output / entry.name, read_file(frames / entry.name)});
  remove_rendered_masks(product, job.output);
  return product;
}

// The frames' names are not known until Blender has run, so the step's output is a made-up path
// that no file has.
Path name_of_step(const BlenderJob& job, const Path& blend) {
  std::vector<std::string> words = {"frames of", blend.filename().string(), job.addon.model,
                                    job.addon.name, job.addon.doom};
  append(words, job.addon.actions);
  std::erase(words, "");
  return job.output / escape_file_name(join(words, " "));
}

Plan plan_renders(const BlenderJob& bound, const OptionList& options, const PlanContext& context) {
  const Path folder = context.project_folder.value_or("");
  BlenderJob job = bound;
  if (Path(job.program).has_parent_path() && options.of(bound.program).is_given)
    job.program = normal_path(folder / expand_home(job.program)).generic_string();
  std::vector<std::string> arguments;
  for (const Option* option : options.within(bound.addon)) append(arguments, option->arguments());
  const auto step = [job, arguments, on_activity = context.on_activity](std::size_t i) {
    const Path& blend = job.inputs[i];
    const auto make = [=] {
      return in_context(blend.generic_string(),
                        [&] { return render_frames(job, blend, arguments, on_activity); });
    };
    return Step{.inputs = {blend},
                .output = name_of_step(job, blend),
                .make = make,
                .program = job.program};
  };
  return {.size = job.inputs.size(), .step = step, .fingerprint = options.fingerprint(folder)};
}

}  // namespace

BoundJob bind_blender_job() {
  const auto job = std::make_shared<BlenderJob>();
  const OptionList options = options_of(*job);
  return {options, [job, options](const PlanContext& context) {
            return plan_renders(*job, options, context);
          }};
}

}  // namespace palkiln
