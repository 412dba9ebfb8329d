#include "palkiln/report/variant_sheet.h"

#include <algorithm>
#include <array>

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/report/canvas.h"

namespace palkiln {
namespace {

constexpr int kSheetSpace = 12, kNameRoom = 2 * kCharacter.height + 6;

struct WallLayout {
  Size tile, tiles;
  int zoom;

  explicit WallLayout(const VariantSet& set) {
    for (const IndexedImage& image : set.variants)
      tile = {std::max(tile.width, image.width), std::max(tile.height, image.height)};
    const int count = static_cast<int>(set.variants.size());
    tiles.width = 3;
    while (tiles.width * tiles.width < count) ++tiles.width;
    tiles.height = std::max(2, (count + tiles.width - 1) / tiles.width);
    zoom = std::clamp(400 / (tiles.width * tile.width), 1, 8);
  }

  Size size() const { return {tile.width * tiles.width, tile.height * tiles.height}; }
};

Raster<Rgba8> draw_wall(const VariantSet& set, const WallLayout& layout, const Palette& palette,
                        std::span<const std::uint8_t> light) {
  return generate(layout.size(), [&](int x, int y) {
    const std::size_t position =
        y / layout.tile.height * layout.tiles.width + x / layout.tile.width;
    const IndexedImage& image = set.variants[position % set.variants.size()];
    const Point at{x % layout.tile.width, y % layout.tile.height};
    return !image.contains(at.x, at.y) || image.is_hole(at.x, at.y)
               ? Rgba8{}
               : with_alpha(palette[light[image.at(at.x, at.y)]]);
  });
}

}  // namespace

Size variant_sheet_size(std::span<const VariantSet> sets) {
  Size size{400, kSheetSpace};
  for (const VariantSet& set : sets) {
    const WallLayout layout(set);
    size = {
        std::max(size.width, kSheetSpace + 3 * (layout.size().width * layout.zoom + kSheetSpace)),
        size.height + kNameRoom + layout.size().height * layout.zoom + kSheetSpace};
    check_picture_size(size.width, size.height);
  }
  return size;
}

RgbaImage draw_variant_sheet(std::span<const VariantSet> sets, const Palette& palette,
                             const Colormap& colormap) {
  constexpr std::array kPercents = {100, 65, 35};
  RgbaImage sheet = blank_sheet(variant_sheet_size(sets));
  int top = kSheetSpace;
  for (const VariantSet& set : sets) {
    const WallLayout layout(set);
    int left = kSheetSpace;
    for (const int percent : kPercents) {
      draw_text(sheet, {left, top},
                left == kSheetSpace ? set.name + ", " + count_of(set.variants.size(), "variant")
                                    : fmt::format("{}% light", percent),
                left == kSheetSpace ? kInk : kFaintInk);
      const auto light = colormap.row(colormap.height * (100 - percent) / 100);
      draw_enlarged(sheet, {left, top + kNameRoom}, draw_wall(set, layout, palette, light),
                    layout.zoom);
      left += layout.size().width * layout.zoom + kSheetSpace;
    }
    top += kNameRoom + layout.size().height * layout.zoom + kSheetSpace;
  }
  return sheet;
}

}  // namespace palkiln
