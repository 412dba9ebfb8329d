#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/jobs/job_kinds.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

inline constexpr std::string_view kProjectFileName = "palkiln.toml";

/// One `[[table]]` of a project file.
struct ProjectTable {
  std::string kind;
  int line = 0;

  BoundJob job;               ///< Its paths start from the working folder.
  std::vector<Path> sources;  ///< The files, folders and globs that it reads.
  std::vector<Path>
      outputs;  ///< The files or the folder that it names to be written, the main one first.

  /// The rising positions of the tables whose outputs it reads. It cannot be planned before they
  /// have run.
  std::vector<std::size_t> feeders;

  /// The outputs of other tables that lie in its search, and that it leaves out, since those tables
  /// search its own.
  std::vector<Path> unseen;
};

struct Project {
  Path file;
  /// In the order of running: each after those whose outputs it reads, and colormaps first.
  std::vector<ProjectTable> tables;
};

/// `path` is the file, or its folder. Errors name the file and the line.
Project load_project(const Path& path);

/// The same, for a file that is already in memory. Errors give the line.
Project parse_project(ByteView bytes, const Path& file);

/// `path`, or the project file in it if it is a folder.
Path project_file_at(const Path& path);

}  // namespace palkiln
