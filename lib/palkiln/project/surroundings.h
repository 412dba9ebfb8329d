#pragma once

#include <memory>

#include "palkiln/project/palette_tracker.h"

namespace palkiln {

/// The project in whose folder a command runs, which lends it its palette and its light.
class Surroundings {
 public:
  /// Null if the command has a palette of its own, or takes none, or if there is no project in the
  /// working folder or above it. `palette check`, `diff` and `tune` still get the light if they
  /// name the project's palette file. Throws Error if that project is broken, or has stale indices.
  static std::unique_ptr<Surroundings> find(const JobKind& kind, const Settings& typed);

  explicit Surroundings(const Path& file);

  /// To go below the command's own.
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
  std::optional<Path> light_only_for_;  // The palette, if the command has named it itself.
};

}  // namespace palkiln
