#include "palkiln/atlas/sheet.h"

#include <algorithm>
#include <set>

#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"
#include "palkiln/quantize/mips.h"

namespace palkiln {
namespace {

// The sprite as it lies on its page, with its edges repeated to fill `painted`.
template <class Pixel>
Raster<Pixel> extruded(const Raster<Pixel>& sprite, const Placement& place, Rect painted) {
  return generate(painted.size(), [&](int x, int y) {
    x = std::clamp(painted.x + x - place.frame.x, 0, place.frame.width - 1);
    y = std::clamp(painted.y + y - place.frame.y, 0, place.frame.height - 1);
    return place.is_rotated ? sprite.at(y, sprite.height - 1 - x) : sprite.at(x, y);
  });
}

// Calls `paint(sprite, place, painted)` once for each rectangle of the page, in parallel.
template <class Paint>
void for_each_on_page(const Sheet& sheet, int page, const Spacing& spacing, Paint paint) {
  std::set<Placement> seen;
  std::vector<std::size_t> members;
  for (std::size_t i = 0; i < sheet.sprites.size(); ++i) {
    if (sheet.layout.placements[i].page == page && seen.insert(sheet.layout.placements[i]).second)
      members.push_back(i);
  }
  parallel_for(members.size(), [&](std::size_t k) {
    const Placement& place = sheet.layout.placements[members[k]];
    paint(sheet.sprites[members[k]], place, Grid(spacing).painted_around(place.frame));
  });
}

}  // namespace

std::map<std::string, std::vector<std::size_t>> find_animations(std::span<const Sprite> sprites) {
  std::map<std::string, std::vector<std::size_t>> animations;
  for (std::size_t i = 0; i < sprites.size(); ++i)
    animations[animation_of(sprites[i].name)].push_back(i);
  std::erase_if(animations, [](const auto& animation) {
    return animation.first.empty() || animation.second.size() < 2;
  });
  for (auto& [name, frames] : animations) {
    const Playback playback = sprites[frames[0]].timing.playback;
    if (playback == Playback::kReverse || playback == Playback::kReversePingPong)
      std::ranges::reverse(frames);
    if (playback == Playback::kPingPong || playback == Playback::kReversePingPong)
      append(frames, {frames.rbegin() + 1, frames.rend() - 1});
  }
  return animations;
}

LayoutItem layout_item(const Sprite& sprite) {
  const std::span<const Rgba8> colors = sprite.colors.pixels;
  const bool is_opaque =
      sprite.indices.empty()
          ? std::ranges::all_of(colors, [](Rgba8 pixel) { return pixel.a == 255; })
          : !has_holes(sprite.indices);
  const std::string content =
      content_hash(sprite.indices.pixels) + content_hash(sprite.indices.holes.pixels) +
      content_hash({reinterpret_cast<const std::uint8_t*>(colors.data()), colors.size_bytes()});
  return {sprite.name, sprite.kept.size(), is_opaque, content + std::to_string(sprite.kept.width),
          animation_of(sprite.name)};
}

Texture paint_indexed_page(const Sheet& sheet, int page, const Spacing& spacing,
                           const Quantizer& quantizer) {
  // A page that needs no key for its sprites gets none for its gaps, and is index 0 there.
  const bool has_key = quantizer.palette().transparent ||
                       std::ranges::any_of(sheet.sprites, [](const Sprite& sprite) {
                         return has_holes(sprite.indices);
                       });
  Texture texture;
  for (int level = 0; level < spacing.levels; ++level) {
    IndexedImage& image =
        texture.levels.emplace_back().emplace_back(level_size(sheet.layout.pages[page], level));
    if (has_key) image.holes = Raster<std::uint8_t>(image.size(), 1);
  }
  const auto paint = [&](const Sprite& sprite, const Placement& place, Rect painted) {
    std::vector<IndexedImage> levels = {IndexedImage(extruded(sprite.indices, place, painted))};
    if (has_holes(sprite.indices)) levels[0].holes = extruded(sprite.indices.holes, place, painted);
    if (spacing.levels > 1)
      levels = make_mips(levels[0], RgbaImage(extruded(sprite.colors, place, painted)),
                         spacing.levels, quantizer);
    for (int level = 0; level < spacing.levels; ++level) {
      const IndexedImage& part = levels[level];
      IndexedImage& whole = texture.levels[level][0];
      const Point corner{painted.x >> level, painted.y >> level};
      paste(part, whole, corner);
      paste(part.holes.empty() ? Raster<std::uint8_t>(part.size()) : part.holes, whole.holes,
            corner);
    }
  };
  for_each_on_page(sheet, page, spacing, paint);
  return texture;
}

std::vector<RgbaImage> paint_rgba_page(const Sheet& sheet, int page, const Spacing& spacing) {
  std::vector<RgbaImage> levels;
  levels.reserve(spacing.levels);
  for (int level = 0; level < spacing.levels; ++level)
    levels.emplace_back(level_size(sheet.layout.pages[page], level));
  for_each_on_page(sheet, page, spacing,
                   [&](const Sprite& sprite, const Placement& place, Rect painted) {
                     const RgbaImage top(extruded(sprite.colors, place, painted));
                     for (int level = 0; level < spacing.levels; ++level) {
                       paste(level == 0 ? top : resize(top, level_size(top.size(), level)),
                             levels[level], {painted.x >> level, painted.y >> level});
                     }
                   });
  return levels;
}

}  // namespace palkiln
