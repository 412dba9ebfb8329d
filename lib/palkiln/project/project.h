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
  Settings settings;  ///< The settings that the table inherits, and then its own.
  BoundJob job;  ///< Has `settings` applied, except any that need the names of the palette's ramps.
  std::vector<Rule> rules;
  std::vector<EntrySetting> entry_settings;  ///< Those of its settings that name entries.
  std::vector<Path> sources;  ///< The files, folders and globs that it and its rules read.
  /// The files and folders that the table and its rules write, the main output first.
  std::vector<Path> outputs;
  /// The tables whose outputs this table reads, as positions in Project::tables, in ascending
  /// order. This table cannot be planned before they have run.
  std::vector<std::size_t> feeders;
};

struct Project {
  Path file;
  /// In the order of running: each after those whose outputs it reads, and colormaps first.
  std::vector<ProjectTable> tables;
  Warnings warnings;
  /// The settings at the top of the file about the palette, its ranges and its materials.
  Settings palette_settings;
};

/// The job of `table`, with the settings of these rules over its own. It may read the palette.
BoundJob under_rules(const ProjectTable& table, const std::vector<const Rule*>& rules);

/// Plans a table. A batch with rules also gets a plan for each set of rules that fit some picture.
std::vector<Plan> plan_table(const ProjectTable& table, const PlanContext& context);

/// `message`, which is about a job, with the settings of a project file in place of its flags.
std::string naming_settings(const Message& message, const OptionList& options);

/// Applies `naming_settings` to each of a table's warnings or failures.
template <class Messages>
void name_settings(Messages& messages, const ProjectTable& table) {
  for (auto& message : messages) message.text = naming_settings(message.text, table.job.options);
}

/// The lighting settings of each [[colormap]] that uses `palette`, in the file's order.
std::vector<Settings> lights_of(const Project& project, const Path& palette);

/// The settings that a job of this kind inherits from the first [[colormap]] of its palette, so
/// that it shows what the game will. Most kinds inherit none.
Settings lighting_for(const Project& project, const JobKind& kind, const Path& palette);

/// True if a table has `path` itself as an output.
bool is_named_output(const Project& project, const Path& path);

/// `path` is the project file, or its folder. Errors name the file and the line.
Project load_project(const Path& path);

/// Like `load_project`, for a file that is already in memory. Errors give only the line.
Project parse_project(ByteView bytes, const Path& file);

/// The project file in the working folder, or in the nearest folder above it.
std::optional<Path> project_file_around();

/// `path`, or the project file in it if it is a folder.
Path project_file_at(const Path& path);

}  // namespace palkiln
