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
  Rect kept;                    ///< What trimming left of that.
  std::optional<Point> origin;  ///< In the untrimmed picture.
  IndexedImage indices;         ///< Empty in a true-colour atlas.
  RgbaImage colors;             ///< Empty in an indexed atlas without mips.
  FrameTiming timing;
  bool has_materials = false;
};

/// Sprites, sorted by name, and where they went. In an array, each has the layer of its position.
struct Sheet {
  std::vector<Sprite> sprites;
  Layout layout;
  bool is_array = false;
};

/// For each animation of two or more frames, the positions of those in the order in which they
/// play.
std::map<std::string, std::vector<std::size_t>> find_animations(std::span<const Sprite> sprites);

LayoutItem layout_item(const Sprite& sprite);

/// Gives a sprite's mip levels, from its indices and its true colours.
using MakeLevels = std::function<std::vector<IndexedImage>(IndexedImage, RgbaImage)>;

// The levels of one page, or of the whole array. Each sprite is filtered alone, so no level mixes
// two. If the page `has_key`, its gaps are holes, and otherwise index 0.
Texture paint_indexed_page(const Sheet& sheet, int page, const Spacing& spacing, bool has_key,
                           const MakeLevels& make_levels);
RgbaLevels paint_rgba_page(const Sheet& sheet, int page, const Spacing& spacing,
                           Filter filter = Filter::kArea);

}  // namespace palkiln
