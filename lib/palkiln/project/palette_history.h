#pragma once

#include <string>
#include <vector>

#include "palkiln/base/warning.h"
#include "palkiln/project/build_cache.h"
#include "palkiln/project/project.h"

namespace palkiln {

/// The palettes that a project's builds have seen. TEX files hold no colours, so this is how those
/// among the sources follow an edit.
class PaletteHistory {
 public:
  /// One that is missing or damaged starts empty.
  PaletteHistory(const Project& project, const BuildCache& cache);

  /// What the palette at `path` was in earlier builds, oldest first.
  std::vector<Palette> earlier_palettes(const Path& path) const;

  /// Notes the palette and the ranges that a table was planned with.
  void note(const ProjectTable& table, const Plan& plan);

  /// For each palette that was edited since the last build, a phrase that says how.
  std::vector<std::string> describe_edits() const;

  /// Works out where the colours of each range are now. Warns of a range that has just lost some,
  /// and of one whose colours lie elsewhere, until the user changes it or `accepts` it as it is.
  Warnings follow_ranges(bool accepts);

  /// Writes nothing if nothing has changed.
  void save() const;

 private:
  struct State {
    std::string name;
    Palette palette;  // Its colours and transparent index alone.
    NamedRanges ranges;
    NamedRanges strays;  // For the ranges whose colours have moved away: where those are.

    bool operator==(const State&) const = default;
  };

  std::string palette_name(const Path& path) const;
  bool precedes(const State& state, const std::string& name) const;
  const State* last_before(const State& now) const;

  const Project& project_;
  const BuildCache& cache_;
  Path file_;
  std::vector<std::string> names_in_use_;
  std::vector<State> past_, present_;
};

}  // namespace palkiln
