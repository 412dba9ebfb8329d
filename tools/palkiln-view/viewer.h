#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/jobs/preview/stage.h"
#include "palkiln/platform/files.h"
#include "settings.h"

namespace palkiln {

/// Everything about the viewer but its window.
class Viewer {
 public:
  static constexpr double kTopSpeed = 10;  ///< Tiles a second.

  /// Throws Error if there is nothing to show.
  explicit Viewer(ViewSettings settings);

  Size resolution() const { return options_.resolution; }

  /// `pace` is forward and to the right, in tiles a second.
  void move(Vector2 pace, double turn_degrees, double seconds);

  /// Returns a line for standard output, or nothing.
  std::string press(char key);

  /// Reloads if a file has changed. If that fails, the last good view stays, under the message.
  void follow_files();

  RgbaImage draw() const;

  /// The warning or error that the view shows, if any.
  const std::string& trouble() const { return trouble_; }

 private:
  using Stamps = std::vector<std::optional<FileStatus>>;

  Stamps stamps() const;
  void load();
  void try_to_load();
  std::string save_screenshot() const;

  ViewSettings settings_;
  PreviewOptions options_;
  PreviewOptions watched_;  // The latest, even if they did not load.
  Palette watched_palette_;
  Stamps stamps_;
  Stage stage_;
  Viewpoint viewpoint_;
  std::unique_ptr<MapStream> map_;
  std::string trouble_;
  bool shows_keys_ = true;
};

}  // namespace palkiln
