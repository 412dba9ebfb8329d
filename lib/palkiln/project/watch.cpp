#include "palkiln/project/watch.h"

#include <chrono>
#include <functional>
#include <set>

#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

// A build with nothing to do is cheap, and catches what a network drive never announces.
constexpr std::chrono::seconds kLongestSleep{3};

void watch_below(FolderWatch& folders, const Path& folder, std::set<FileIdentity>& seen) {
  const auto status = file_status(folder);
  if (!status || !status->is_folder || !seen.insert(status->identity).second) return;
  folders.add(folder);
  try {
    for (const FolderEntry& entry : list_folder(folder)) {
      if (entry.is_folder && !entry.name.starts_with('.'))
        watch_below(folders, folder / entry.name, seen);
    }
  } catch (const Error&) {
    return;  // The build will say so.
  }
}

Outcome watch_and_build(FolderWatch& folders, const Path& file, const BuildOptions& options) {
  watch_around(folders, file);
  try {
    const Project project = load_project(file);
    watch_sources(folders, project);
    return build(project, options);
  } catch (const Error& error) {
    return {.failed = 1, .errors = {failure_of(error)}, .summary = "made nothing"};
  }
}

}  // namespace

void watch_around(FolderWatch& folders, const Path& path) {
  Path folder = normal_path(path).parent_path();
  while (!is_folder(folder) && folder.has_relative_path()) folder = folder.parent_path();
  folders.add(folder);
  folders.add(real_path(path).parent_path());
}

void watch_sources(FolderWatch& folders, const Project& project) {
  std::set<FileIdentity> seen;
  for (const ProjectTable& table : project.tables) {
    for (const Path& source : table.sources) {
      watch_around(folders, source);
      if (!is_single_file(source)) watch_below(folders, search_root(source), seen);
    }
  }
}

void watch(const Path& path, BuildOptions options,
           const std::function<bool(const Outcome&)>& report) {
  const Path file = project_file_at(path);
  if (!file_status(file)) load_project(file);  // Throws: a mistyped name is not worth waiting for.
  options.failed_steps = std::make_shared<FailedSteps>();
  FolderWatch folders;
  std::optional<std::vector<Failure>> last_errors;
  while (true) {
    const Outcome outcome = watch_and_build(folders, file, options);
    if ((outcome.done > 0 || outcome.errors != last_errors) && !report(outcome)) return;
    last_errors = outcome.errors;
    options.force = false;
    options.answers = {.renumbers = options.answers.renumbers};
    folders.wait(kLongestSleep);
  }
}

}  // namespace palkiln
