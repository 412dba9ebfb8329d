#include "palkiln/atlas/sheet.h"

#include <algorithm>
#include <set>

#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/image/crisp.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"

namespace palkiln {
namespace {

// The sprite as it lies on its page, with its edges repeated to fill `painted`.
template <class Pixel>
Raster<Pixel> extruded(const Raster<Pixel>& sprite, const Placement& placement, Rect painted) {
  return generate(painted.size(), [&](int x, int y) {
    x = std::clamp(painted.x + x - placement.frame.x, 0, placement.frame.width - 1);
    y = std::clamp(painted.y + y - placement.frame.y, 0, placement.frame.height - 1);
    return placement.is_rotated ? sprite.at(y, sprite.height - 1 - x) : sprite.at(x, y);
  });
}

// Calls `paint(sprite, placement, painted)` once for each rectangle of the page, in parallel.
template <class Paint>
void for_each_on_page(const Sheet& sheet, int page, const Spacing& spacing, Paint paint) {
  std::set<Placement> seen;
  std::vector<std::size_t> members;
  for (std::size_t i = 0; i < sheet.sprites.size(); ++i) {
    if (sheet.layout.placements[i].page == page && seen.insert(sheet.layout.placements[i]).second)
      members.push_back(i);
  }
  parallel_for(members.size(), [&](std::size_t k) {
    const Placement& placement = sheet.layout.placements[members[k]];
    paint(sheet.sprites[members[k]], placement, Grid(spacing).painted_around(placement.frame));
  });
}

}  // namespace

std::map<std::string, std::vector<std::size_t>> find_animations(std::span<const Sprite> sprites) {
  std::map<std::string, std::vector<std::size_t>> animations;
  for (std::size_t i = 0; i < sprites.size(); ++i)
    animations[animation_of(sprites[i].name)].push_back(i);
  // A file manager leaves the first of "walk", "walk 2" and "walk 3" without a number.
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    const auto copies = animations.find(sprites[i].name);
    if (copies != animations.end() &&
        sprites[copies->second[0]].name.starts_with(sprites[i].name + ' '))
      copies->second.insert(copies->second.begin(), i);
  }
  std::erase_if(animations, [&](const auto& animation) {
    const auto& [name, frames] = animation;
    return name.empty() || (frames.size() < 2 && !sprites[frames[0]].timing.is_tagged);
  });
  for (auto& [name, frames] : animations) {
    const Playback playback = sprites[frames[0]].timing.playback;
    if (playback == Playback::kReverse || playback == Playback::kReversePingPong)
      std::ranges::reverse(frames);
    if (playback >= Playback::kPingPong && frames.size() > 1)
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

Texture paint_indexed_page(const Sheet& sheet, int page, const Spacing& spacing, bool has_key,
                           const MakeLevels& make_levels) {
  Texture texture;
  if (sheet.is_array) {
    for (const Sprite& sprite : sheet.sprites)
      texture.add_layer(make_levels(sprite.indices, sprite.colors));
    return texture;
  }
  for (int level = 0; level < spacing.levels; ++level) {
    IndexedImage& image =
        texture.levels.emplace_back().emplace_back(level_size(sheet.layout.pages[page], level));
    if (has_key) image.holes = Raster<std::uint8_t>(image.size(), 1);
  }
  const auto paint = [&](const Sprite& sprite, const Placement& placement, Rect painted) {
    IndexedImage top(extruded(sprite.indices, placement, painted));
    if (has_holes(sprite.indices)) top.holes = extruded(sprite.indices.holes, placement, painted);
    const std::vector<IndexedImage> levels =
        make_levels(std::move(top), sprite.colors.empty()
                                        ? RgbaImage()
                                        : RgbaImage(extruded(sprite.colors, placement, painted)));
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

RgbaLevels paint_rgba_page(const Sheet& sheet, int page, const Spacing& spacing, Filter filter) {
  const auto at_level = [filter](const RgbaImage& top, int level) {
    if (level == 0) return top;
    const Size size = level_size(top.size(), level);
    return filter == Filter::kCrisp ? picked(top, pick_crisply(top, size)) : resize(top, size);
  };
  RgbaLevels levels(spacing.levels);
  for (int level = 0; level < spacing.levels; ++level) {
    if (sheet.is_array) {
      for (const Sprite& sprite : sheet.sprites)
        levels[level].push_back(at_level(sprite.colors, level));
      continue;
    }
    RgbaImage& whole = levels[level].emplace_back(level_size(sheet.layout.pages[page], level));
    for_each_on_page(
        sheet, page, spacing, [&](const Sprite& sprite, const Placement& placement, Rect painted) {
          paste(at_level(RgbaImage(extruded(sprite.colors, placement, painted)), level), whole,
                {painted.x >> level, painted.y >> level});
        });
  }
  return levels;
}

}  // namespace palkiln
