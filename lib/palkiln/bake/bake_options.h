#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "palkiln/color/srgb.h"
#include "palkiln/image/raster.h"
#include "palkiln/image/tone.h"
#include "palkiln/palette/palette.h"
#include "palkiln/palette/ramp_pair.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

enum class Anchor { kCenter, kBottomCenter };

/// The point by which a sprite is placed, in the source's pixels.
using Origin = std::variant<Point, Anchor>;

/// A factor from 0.001 to 1000, or the new size itself.
using Scale = std::variant<double, Size>;

/// What is done to a picture's colours before they are matched, in this order.
struct Adjustments {
  Tone tone;
  Scale scale = 1.0;
  double pixel_aspect = 1;  ///< A pixel's height over its width where it is shown: 0.1 to 10.
  double sharpen = 0;       ///< 0 to 16; 0.5 is mild.
  bool operator==(const Adjustments&) const = default;
};

/// Everything that happens to a picture between its pixels and its indices, in this order.
struct BakeOptions {
  std::optional<Origin> origin;          ///< If not given, the picture keeps its own.
  std::optional<Origin> default_origin;  ///< Used if `origin` is not given and the file has none.
  std::optional<Srgb8> color_key;        ///< Pixels of exactly this colour become holes.
  Adjustments adjust;
  QuantizeOptions quantize;

  /// Pixels are matched to these entries alone: to their fullbrights, if they hold nothing else.
  std::optional<IndexSet> only;
  /// An indexed picture keeps every index, whatever its own colour table says.
  bool keep_indices = false;

  bool despeckle = false;      ///< Removes lone pixels.
  std::optional<int> outline;  ///< The index to draw around the sprite.
  bool trim = false;           ///< Cuts off empty borders; the origin keeps the sprite in place.

  /// How many levels to make, counting the full size, as far as the size allows. If not given, a
  /// texture keeps those that it has.
  std::optional<int> mips;

  /// Last of all, and in every level, each FROM turns into its TO by lightness.
  std::vector<RampPair> swap;

  /// What the palette was before it was edited, oldest first. A TEX that was made with one of these
  /// follows the edits, as a picture with a colour table does.
  std::vector<Palette> earlier_palettes;
};

}  // namespace palkiln
