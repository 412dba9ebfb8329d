#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/plan/plan.h"
#include "palkiln/plan/project_files.h"
#include "palkiln/project/entry_settings.h"
#include "palkiln/project/job_kinds.h"

namespace palkiln {

/// A `[[KIND.rule]]`: settings for those of a batch's pictures that fit one of its globs.
struct Rule {
  int line = 0;
  std::vector<Glob> globs;
  Settings settings;
  std::string match;  ///< The globs as text, a line each.
};

/// One `[[table]]` of a project file. Its paths start from the working folder.
struct ProjectTable {
  const JobKind* kind = nullptr;
  int line = 0;
  Settings settings;  ///< With all that it inherits, which comes first.
  BoundJob job;       ///< With those settings applied, but for any that need the palette's names.
  std::vector<Rule> rules;
  std::vector<EntrySetting> entry_settings;  ///< Those of its settings that name entries.
  std::vector<Path> sources;  ///< The files, folders and globs that it and its rules read.
  std::vector<Path> outputs;  ///< The files and folders that they write, the main one first.
  /// The rising positions of the tables whose outputs it names. It cannot be planned before they
  /// have run.
  std::vector<std::size_t> feeders;
};

struct Project {
  Path file;
  /// In the order of running: each after those whose outputs it reads, and colormaps first.
  std::vector<ProjectTable> tables;
  Warnings warnings;
  Settings palette_settings;  ///< What the top of the file says of the palette.
};

/// The job of `table`, with the settings of these rules over its own. It may read the palette.
BoundJob under_rules(const ProjectTable& table, const std::vector<const Rule*>& rules);

/// A table's plan; or, if it has rules, a plan for each set of them that fit some picture.
std::vector<Plan> plan_table(const ProjectTable& table, const PlanContext& context);

/// `message`, which is about a job, with the settings of a project file in place of its flags.
std::string naming_settings(const Message& message, const OptionList& options);

/// Does that to each of a table's warnings or failures.
template <class Messages>
void name_settings(Messages& messages, const ProjectTable& table) {
  for (auto& message : messages) message.text = naming_settings(message.text, table.job.options);
}

/// What each [[colormap]] of `palette` says of its light, in the file's order.
std::vector<Settings> lights_of(const Project& project, const Path& palette);

/// The settings that a job of this kind inherits from the first [[colormap]] of its palette, so
/// that it shows what the game will. Most kinds inherit none.
Settings lighting_for(const Project& project, const JobKind& kind, const Path& palette);

/// True if a table has `path` itself as an output.
bool is_named_output(const Project& project, const Path& path);

/// `path` is the file, or its folder. Errors name the file and the line.
Project load_project(const Path& path);

/// The same, for a file that is already in memory. Errors give the line.
Project parse_project(ByteView bytes, const Path& file);

/// The project file in the working folder, or in the nearest folder above it.
std::optional<Path> project_file_around();

/// `path`, or the project file in it if it is a folder.
Path project_file_at(const Path& path);

}  // namespace palkiln
