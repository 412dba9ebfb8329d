#pragma once

#include <memory>

#include "palkiln/project/palette_tracker.h"

namespace palkiln {

/// The project in whose folder a command runs. It lends the command its palette, and the lighting
/// settings of its colormaps.
class Surroundings {
 public:
  /// Null if the command has a palette of its own, or takes none, or if there is no project in the
  /// working folder or above it. `palette check`, `diff` and `tune` still get the lighting if they
  /// name the project's palette file. Throws Error if a project that is to lend its palette is
  /// broken, or has stale indices.
  static std::unique_ptr<Surroundings> find(const JobKind& kind, const Settings& typed);

  explicit Surroundings(const Path& file);

  /// The project's settings for the command. The command's own flags override them.
  const Settings& settings() const { return settings_; }

  /// `context`, with what the project knows of the palette. The lock is only read.
  PlanContext lend(const BoundJob& job, PlanContext context);

 private:
  void check_indices();
  bool lend_light_only(const JobKind& kind, const BoundJob& trial);

  Project project_;
  BuildCache cache_;
  Answers answers_;
  PaletteTracker palettes_;
  Settings settings_;
  // Set if only the lighting is lent: the project's palette, which the command has named itself.
  std::optional<Path> light_only_for_;
};

}  // namespace palkiln
