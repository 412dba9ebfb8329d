#pragma once

#include <optional>
#include <span>
#include <vector>

#include "palkiln/bake/bake_options.h"
#include "palkiln/image/picture.h"
#include "palkiln/quantize/quantizer.h"

namespace palkiln {

/// One layer of a picture on its way through the Baker. Its functions are the steps before
/// matching, and matching itself; Baker::bake_layer calls them in order.
class Layer {
 public:
  /// The layers of `picture`, at full size. `palette` must outlive them.
  static std::vector<Layer> split(Picture picture, const Palette& palette, int alpha_threshold);

  /// Makes `colors()`. Without this, a layer may be no more than indices or undecoded rows.
  void expand();

  void place_origin(const BakeOptions& options);

  /// Turns the pixels of exactly this colour into holes.
  void cut_color(Srgb8 key);

  /// After this the layer's own indices, if it has any, no longer apply.
  void adjust(const Adjustments& adjust, bool is_tile);

  IndexedImage match(const Quantizer& quantizer) const;

  /// Empty until a step has needed them.
  const RgbaImage& colors() const { return colors_; }

  /// Which of `colors()` are holes.
  const Keying& keying() const { return keying_; }

  /// True if `match` gives the file's indices as they are.
  bool keeps_indices() const { return !indices_.empty() && table_.empty(); }

 private:
  Layer(const Palette& palette, Keying keying) : palette_(&palette), keying_(keying) {}

  template <class IsHole>
  void cut_where(IsHole is_hole);

  const Palette* palette_;
  Keying keying_;
  bool is_exposed_ = false;
  RgbaImage colors_;
  std::optional<RowStream> rows_;
  IndexedImage indices_;
  std::vector<Rgba8> table_;  // The colours of `indices_`; empty if they are the palette's.
};

/// The size that `adjust` gives a picture. Throws Error if that is past the limit.
Size scaled_size(Size size, const Adjustments& adjust);

}  // namespace palkiln
