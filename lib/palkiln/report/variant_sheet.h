#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/values.h"

namespace palkiln {

/// The pictures of one recipe.
struct VariantSet {
  std::string name;
  int frames = 1;
  bool tiles = true;
  std::vector<IndexedImage> pictures;  ///< The frames of each variant in turn.
};

/// The sheet's size. Throws Error if that is past the limit. A picture that is still empty is taken
/// to be as large as the others of its set.
Size variant_sheet_size(std::span<const VariantSet> sets, bool is_animated);

/// Draws the sets as a PNG. A still recipe is a wall tiled with its variants, in full light and in
/// two dimmer lights. An animated recipe has a row of frames for each variant; with `is_animated`,
/// the frames play instead.
Bytes encode_variant_sheet(std::span<const VariantSet> sets, bool is_animated,
                           const Palette& palette, const Colormap& colormap);

}  // namespace palkiln
