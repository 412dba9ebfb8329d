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

/// Throws Error if the sheet would be past the limit. Pictures that are still empty count as the
/// others.
Size variant_sheet_size(std::span<const VariantSet> sets, bool is_animated);

/// A PNG. A still recipe is a wall on which its variants meet, in full light and in two dimmer
/// ones. One that moves has a row of frames for each variant; or in an animated PNG, its variants
/// playing.
Bytes encode_variant_sheet(std::span<const VariantSet> sets, bool is_animated,
                           const Palette& palette, const Colormap& colormap);

}  // namespace palkiln
