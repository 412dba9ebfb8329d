#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/atlas/layout.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/image/image.h"
#include "palkiln/options.h"

namespace palkiln {

/// A picture, ready to be packed.
struct Sprite {
  std::string name;
  Size source_size;             ///< Before trimming.
  Rect kept;                    ///< The part of the source that trimming left.
  std::optional<Point> origin;  ///< In the untrimmed picture.
  IndexedImage indices;         ///< Empty in a true-colour atlas.
  RgbaImage colors;             ///< Empty in an indexed atlas without mips.
  FrameTiming timing;
  bool has_materials = false;
};

/// Sprites, sorted by name, and where they went. In a texture array, sprite i is layer i.
struct Sheet {
  std::vector<Sprite> sprites;
  Layout layout;
  bool is_array = false;
};

/// For each animation, the positions of its frames in `sprites`, in the order in which they play. A
/// single frame is an animation only if its file tags it as one.
std::map<std::string, std::vector<std::size_t>> find_animations(std::span<const Sprite> sprites);

LayoutItem layout_item(const Sprite& sprite);

/// Gives a sprite's mip levels, from its indices and its true colours.
using MakeLevels = std::function<std::vector<IndexedImage>(IndexedImage, RgbaImage)>;

// The mip levels of one page, or of the whole array. Each sprite is filtered alone, so no level
// mixes two sprites. If the page `has_key`, its gaps are holes, and otherwise index 0.
Texture paint_indexed_page(const Sheet& sheet, int page, const Spacing& spacing, bool has_key,
                           const MakeLevels& make_levels);
RgbaLevels paint_rgba_page(const Sheet& sheet, int page, const Spacing& spacing,
                           Filter filter = Filter::kArea);

}  // namespace palkiln
