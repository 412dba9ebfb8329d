#pragma once

#include <map>

#include "palkiln/project/project.h"
#include "palkiln/sources/real_paths.h"

namespace palkiln {

/// The outputs that a project's tables name, for finding which table writes a path.
class TableOutputs {
 public:
  TableOutputs(std::span<const ProjectTable> tables, RealPaths& paths);

  /// The positions of the tables that have `path` as an output.
  std::vector<std::size_t> at(const Path& path) const;

  /// The positions of the tables whose output is `path`, a folder that holds `path`, or an atlas of
  /// which `path` may be a numbered page.
  std::vector<std::size_t> around(const Path& path) const;

  /// The outputs below a folder, each with its table.
  std::vector<std::pair<Path, std::size_t>> below(const Path& folder) const;

 private:
  std::string key_of(const Path& path) const;

  RealPaths& paths_;
  // By real path in lower case, so that a project means the same on every system.
  std::multimap<std::string, std::pair<Path, std::size_t>, std::less<>> outputs_;
  // The tables that write numbered pages, by their main output without its extension.
  std::multimap<std::string, std::size_t, std::less<>> paged_;
};

/// Sorts the tables as Project::tables says, and sets their `feeders`. A table reads another's
/// output only if it names that output, or something in it. Throws Error if tables feed each other
/// in a circle.
void order_tables(Project& project);

}  // namespace palkiln
