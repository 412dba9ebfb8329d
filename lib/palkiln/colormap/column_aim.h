#pragma once

#include <vector>

#include "palkiln/colormap/passage.h"
#include "palkiln/colormap/shade_target.h"

namespace palkiln {

/// What one cell of a colormap should be.
struct CellAim {
  /// Using an entry outside a set costs this much, in units of CIEDE2000.
  struct Preference {
    IndexSet entries;
    float cost = 0;
  };

  Srgb target;
  Preference preference;
  /// The target lies between two ramps, so two phases may take one entry from each.
  bool is_blending = false;
  /// The column's own colour is a grey. Any hue in the target is then only a wish, and an entry is
  /// not charged for lacking it.
  bool is_grey = false;
};

/// What one column should be, from full light on. A solver knows nothing else about the options.
struct ColumnAim {
  std::uint8_t index = 0;
  IndexSet allowed;
  std::vector<CellAim> cells;
  Srgb8 start;                ///< The colour at full light.
  bool follows_start = true;  ///< False if the first cell is the full-light row itself.
  double last_lightness = 0;  ///< Lightness moves steadily toward this value, and never past it.
};

/// Turns a colormap's options into an aim for each column. Thread-safe.
class Aims {
 public:
  /// Throws UsageError if an option is out of range. Both arguments must outlive this.
  Aims(const Palette& palette, const ColormapOptions& options);

  /// The indices that are shaded at all.
  IndexSet columns() const { return palette_.visible() - palette_.fullbright; }

  /// The first step of a fade that has to be solved: 1, or 0 under a coloured light.
  int first_step() const { return options_.light == kWhite ? 1 : 0; }

  /// The aim for steps `first_step()` to `last_step` of a fade that would be complete at `steps`.
  ColumnAim fading(std::uint8_t index, int last_step, int steps) const;

  /// The aim for Quake's rows beyond full light, up to `last_step`. At `steps` the light would be
  /// doubled. `start` is the entry that shows `index` at full light.
  ColumnAim brightening(std::uint8_t index, std::uint8_t start, int last_step, int steps) const;

 private:
  IndexSet allowed_for(std::uint8_t index) const;
  void aim_along_passage(const Passage& passage, std::uint8_t index, double darkness,
                         bool has_begun, CellAim& cell) const;
  bool minds_ramps() const { return options_.solver == Solver::kRamp; }

  const Palette& palette_;
  const ColormapOptions& options_;
  ShadeTargets targets_;
  std::vector<Passage> passages_;
  std::uint8_t fade_entry_ = 0;
  double last_lightness_ = 0;
};

}  // namespace palkiln
