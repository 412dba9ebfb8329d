#include "palkiln/quantize/mips.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "palkiln/image/crisp.h"
#include "palkiln/image/resize.h"

namespace palkiln {
namespace {

// Makes `share` of the texels solid: those that are most covered. Among equals the choice is
// scattered, or a level of even stripes would be solid at the top and empty at the bottom.
void cut_out(RgbaImage& level, double share) {
  std::vector<std::uint64_t> order;
  for (std::uint64_t i = 0; i < level.pixels.size(); ++i) {
    const std::uint64_t scatter = i * 0x9e3779 & 0xffffff;
    const std::uint64_t alpha = std::exchange(level.pixels[i].a, 0);
    if (alpha != 0) order.push_back(alpha << 56 | scatter << 32 | i);
  }
  const auto count =
      std::min<std::ptrdiff_t>(std::lround(share * level.pixels.size()), std::ssize(order));
  std::nth_element(order.begin(), order.begin() + count, order.end(), std::greater());
  for (const std::uint64_t key : std::span(order).first(count))
    level.pixels[key & 0xffffffff].a = 255;
}

IndexedImage crisp_level(const IndexedImage& top, const RgbaImage& source, Size size,
                         const Quantizer& quantizer) {
  const Palette& palette = quantizer.palette();
  const Picks picks = pick_crisply(source, size, Keying().alpha_threshold, top);
  const RgbaImage colors = picked(source, picks);
  IndexedImage level = quantizer.quantize(colors);
  for (std::size_t i = 0; i < level.pixels.size(); ++i) {
    const Rgba8 color = colors.pixels[i];
    const std::uint8_t index = top.pixels[picks.pixels[i]];
    if (color.a != 0 && (palette.fullbright.contains(index) || palette[index] == color.rgb()))
      level.pixels[i] = index;
  }
  level.origin.reset();
  return level;
}

}  // namespace

std::vector<IndexedImage> make_mips(IndexedImage top, RgbaImage source, int count,
                                    const Quantizer& quantizer, Filter filter) {
  std::vector<IndexedImage> levels;
  if (count == 1) {
    levels.push_back(std::move(top));
    return levels;
  }

  const IndexSet& fullbright = quantizer.palette().fullbright;
  const bool glows = !(used_indices(top) & fullbright).empty();
  RgbaImage glow(glows ? top.size() : Size{});
  double solid = 0;
  for (int y = 0; y < top.height; ++y) {
    for (int x = 0; x < top.width; ++x) {
      const bool is_solid = !top.is_hole(x, y);
      solid += is_solid ? 1 : 0;
      source.at(x, y).a = is_solid ? 255 : 0;
      if (glows && is_solid && fullbright.contains(top.at(x, y))) glow.at(x, y).a = 255;
    }
  }

  levels.push_back(std::move(top));
  for (int number = 1; number < count; ++number) {
    const Size size = level_size(source.size(), number);
    if (filter == Filter::kCrisp) {
      levels.push_back(crisp_level(levels[0], source, size, quantizer));
      continue;
    }
    RgbaImage level = resize(source, size);
    cut_out(level, solid / source.pixels.size());
    IndexedImage& matched = levels.emplace_back(quantizer.quantize(level));
    if (glows) quantizer.add_glow(level, resize(glow, level.size()), matched);
    matched.origin.reset();
  }
  return levels;
}

}  // namespace palkiln
