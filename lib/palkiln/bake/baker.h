#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include "palkiln/bake/bake_options.h"
#include "palkiln/image/holes.h"
#include "palkiln/image/picture.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/quantizer.h"

namespace palkiln {

class Layer;

/// A picture, matched in one way.
struct Matched {
  Texture texture;
  Size whole;  ///< The size before trimming.
  Rect kept;   ///< What trimming left of that.
  RgbaImage
      colors;  ///< With `keeps_colors`: the first layer in true colour, retouched and trimmed.
};

struct Baked {
  std::vector<Matched> ways;  ///< One for each of the Baker's ways.
  KeyWish key;
  WarningList warnings;

  /// With `keeps_colors`: the first layer as it was about to be matched, and its holes.
  RgbaImage source;
  Keying keying;

  /// The texture of the first way of matching; most jobs have only one.
  Texture& texture() { return ways.front().texture; }
  const Texture& texture() const { return ways.front().texture; }
};

/// What a job wants of a Baker besides one texture for each picture.
struct BakeExtras {
  /// The metrics and dithers to match with, in place of the options' own. A picture is prepared
  /// once for all of them. With none at all it is only prepared.
  std::optional<std::vector<QuantizeOptions>> ways;

  bool keeps_colors = false;  ///< Fills the true-colour pictures of the result.

  /// The palette only stands in for one, so a picture that has no colours of its own is an Error.
  bool is_stand_in = false;
  /// Gives its colours to pictures that have only indices. Otherwise those are the Baker's own.
  std::optional<Palette> input_palette;
};

/// The main job: turns pictures into textures of one palette, in memory. Thread-safe; it gets
/// quicker as it goes, so keep one for a whole batch.
class Baker {
 public:
  /// Throws UsageError if an option is out of range, or contradicts another or the palette.
  Baker(Palette palette, BakeOptions options, const BakeExtras& extras = {});

  const Palette& palette() const { return palette_; }
  const BakeOptions& options() const { return options_; }

  /// The quantizers are made on first use, so a Baker that only waits its turn holds no tables.
  const Quantizer& quantizer(std::size_t way = 0) const;

  /// `glow_mask` is empty, or as large as the picture and light where texels are to be fullbrights.
  Baked bake(Picture picture, RgbaImage glow_mask = {}) const;

 private:
  void bake_layer(Layer layer, bool is_first, const RgbaImage& glow, Baked& baked) const;
  std::vector<IndexedImage> swapped(std::vector<IndexedImage> images) const;
  bool needs_colors(const RgbaImage& glow) const;

  Palette palette_;
  BakeOptions options_;
  bool keeps_colors_;
  bool is_stand_in_;
  std::optional<Palette> input_palette_;
  std::vector<QuantizeOptions> ways_;
  std::optional<IndexTable> swap_;
  mutable std::once_flag has_quantizers_;
  mutable std::deque<Quantizer> quantizers_;
};

}  // namespace palkiln
