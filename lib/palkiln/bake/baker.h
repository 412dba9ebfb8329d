#pragma once

#include <mutex>

#include "palkiln/bake/material_painter.h"
#include "palkiln/bake/prepare.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/quantizer.h"

namespace palkiln {

/// One layer at full size, in the palette's indices.
struct Matched {
  IndexedImage image;
  RgbaImage colors;  ///< `image` in true colour, if smaller levels are to be made from it.
  Size whole;        ///< The size before trimming.
  Rect kept;         ///< The part of `whole` that trimming left.
  Warnings warnings;
  /// True if the picture had an origin before trimming, which gives every picture one.
  bool has_origin = false;
  bool has_materials = false;
  /// The columns and rows that were added at the left and top to make room for an outline.
  Point margin;
};

struct Baked {
  Texture texture;
  KeyWish key;
  Warnings warnings;
  Size whole;  ///< This field and the next two are as in Matched.
  Rect kept;
  Point margin;
};

/// The main job, in memory: `prepare` and then `match`. Thread-safe. It remembers its matches, so
/// keep one Baker for a whole batch.
class Baker {
 public:
  /// Throws UsageError if an option is out of range, or contradicts another or the palette.
  Baker(Palette palette, ConvertOptions options, BakeContext context = {});

  const Palette& palette() const { return palette_; }
  const ConvertOptions& options() const { return options_; }
  const BakeContext& context() const { return context_; }

  /// The quantizer is made on first use, so that a Baker which only waits its turn holds little
  /// memory.
  const Quantizer& quantizer() const;

  Prepared prepare(Picture picture, RgbaImage glow_mask = {}) const {
    return palkiln::prepare(std::move(picture), std::move(glow_mask), palette_, options_, context_);
  }

  /// `prepared` may come from another Baker, if that Baker's options differ at most in metric and
  /// dither.
  Baked match(const Prepared& prepared) const;

  Baked bake(Picture picture, RgbaImage glow_mask = {}) const {
    return match(prepare(std::move(picture), std::move(glow_mask)));
  }

  // The two halves of `match`, for a job that moves the picture in between, as an atlas does.

  /// Matches, retouches and trims one layer, of which `levels` mip levels will be made.
  Matched match_layer(const Prepared& prepared, const Layer& layer, int levels) const;

  /// Makes the smaller levels from `colors`, and then swaps ramps in all the levels. With
  /// `has_materials` the filter is crisp by default, so that pixels stay in their materials' ramps.
  std::vector<IndexedImage> finish(IndexedImage image, RgbaImage colors, int levels,
                                   bool has_materials = false) const;

 private:
  std::vector<IndexedImage> swapped(std::vector<IndexedImage> images) const;
  IndexSet allowed(const IndexSet& entries) const;
  const MaterialPainter& painter() const;
  void draw_outline(const Raster<std::int16_t>& entries, Matched& matched) const;

  Palette palette_;
  ConvertOptions options_;
  BakeContext context_;
  std::optional<IndexTable> swap_;
  mutable std::once_flag has_quantizer_;
  mutable std::optional<Quantizer> quantizer_;
  mutable std::once_flag has_painter_;
  mutable std::optional<MaterialPainter> painter_;
};

}  // namespace palkiln
