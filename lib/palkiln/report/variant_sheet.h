#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/core.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// The textures of one recipe, which are all of one size unless they were trimmed.
struct VariantSet {
  std::string name;
  std::vector<IndexedImage> variants;
};

/// Throws Error if the sheet would be past the limit.
Size variant_sheet_size(std::span<const VariantSet> sets);

/// Each set as a wall on which its variants meet, in full light and in two dimmer ones.
RgbaImage draw_variant_sheet(std::span<const VariantSet> sets, const Palette& palette,
                             const Colormap& colormap);

}  // namespace palkiln
