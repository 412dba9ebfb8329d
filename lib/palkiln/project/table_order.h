#pragma once

#include <map>

#include "palkiln/project/project.h"
#include "palkiln/sources/real_paths.h"

namespace palkiln {

/// The outputs that a project's tables name, for finding out whose a path is.
class TableOutputs {
 public:
  TableOutputs(std::span<const ProjectTable> tables, RealPaths& paths);

  /// The positions of the tables that have `path` as an output.
  std::vector<std::size_t> at(const Path& path) const;

  /// The same for `path`, any folder that holds it, and an atlas that it may be a page of.
  std::vector<std::size_t> around(const Path& path) const;

  /// The outputs below a folder, each with its table.
  std::vector<std::pair<Path, std::size_t>> below(const Path& folder) const;

 private:
  std::string key_of(const Path& path) const;

  RealPaths& paths_;
  // By real path in lower case, so that a project means the same on every system.
  std::multimap<std::string, std::pair<Path, std::size_t>, std::less<>> outputs_;
  std::multimap<std::string, std::size_t, std::less<>> paged_;  // Without the extension.
};

/// Sorts the tables as Project::tables says, and sets their `feeders`. A table reads another's
/// output only if it names that output, or something in it. Throws Error at a circle.
void order_tables(Project& project);

}  // namespace palkiln
