#include "palkiln/preview/materials.h"

#include "palkiln/base/portable_math.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

constexpr int kSide = 64;

// From -1 to 1.
double speckle(int x, int y, unsigned salt) {
  std::uint32_t hash = (x * 0x9e3779b1U ^ y * 0x85ebca77U) + salt * 0xc2b2ae3dU;
  hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
  return (hash >> 16) / 32767.5 - 1;
}

// Speckles of `size`, smoothed, and repeating with the tile.
double blotch(int x, int y, Size size, unsigned salt) {
  const auto corner = [&](int dx, int dy) {
    return speckle((x / size.width + dx) % (kSide / size.width),
                   (y / size.height + dy) % (kSide / size.height), salt);
  };
  const auto between = [](double a, double b, double t) {
    return a + (b - a) * t * t * (3 - 2 * t);
  };
  const double u = 1.0 * (x % size.width) / size.width;
  return between(between(corner(0, 0), corner(1, 0), u), between(corner(0, 1), corner(1, 1), u),
                 1.0 * (y % size.height) / size.height);
}

Srgb8 lit(Srgb8 color, double light) { return to_srgb8(mix({}, to_srgb(color), light)); }

// Blocks in staggered courses, each with its own tone, and with edges lit from the top left.
Srgb8 masonry(int x, int y, Size block, Srgb8 face, Srgb8 mortar) {
  const int course = y / block.height;
  const int shifted = (x + course % 2 * block.width / 2) % kSide;
  const Point in{shifted % block.width, y % block.height};
  const double grain = 0.1 * blotch(x, y, {8, 4}, 1) + 0.05 * speckle(x, y, 2);
  if (in.x == block.width - 1 || in.y == block.height - 1) return lit(mortar, 1 + 2 * grain);
  const double bevel = in.x == 0 || in.y == 0                                ? 0.2
                       : in.x == block.width - 2 || in.y == block.height - 2 ? -0.2
                                                                             : 0;
  return lit(face, 1 + grain + bevel + 0.14 * speckle(shifted / block.width, course, 3));
}

Srgb8 metal(int x, int y, Srgb8 color) {
  const Point in{x % 32, y % 32};
  const Point from_rivet{(in.x + 19) % 23, (in.y + 19) % 23};
  const double rivet =
      from_rivet.x < 2 && from_rivet.y < 2 ? 0.45 - 0.4 * (from_rivet.x + from_rivet.y) : 0;
  const double seam = in.x == 31 || in.y == 31 ? -0.55 : in.x == 0 || in.y == 0 ? 0.25 : 0;
  return lit(color, 1.05 - in.y / 160.0 + seam + rivet + 0.07 * blotch(x, y, {16, 1}, 4));
}

double ripple(int x, int y) {
  return portable::sin(portable::radians(22.5 * y + 150 * blotch(x, y, {16, 16}, 5)));
}

}  // namespace

RgbaImage make_material(Material material, const Palette& palette) {
  const PaletteScan scan(palette, palette.usable(), Metric::kOklabTuned);
  const auto entry = [&](std::uint32_t color) { return palette[scan.nearest(rgb(color))]; };
  const auto color_at = [&](int x, int y) {
    switch (material) {
      case Material::kBrick: return masonry(x, y, {16, 8}, entry(0x9c5438), entry(0x786c5c));
      case Material::kStone: return masonry(x, y, {32, 16}, entry(0x989490), entry(0x484440));
      case Material::kMetal: return metal(x, y, entry(0x7490b4));
      case Material::kSand:
        return lit(entry(0xbca070), 0.96 + 0.06 * ripple(x, y) + 0.05 * speckle(x, y, 6));
      default: return lit(entry(0x2c6cb8), 1 + 0.15 * ripple(x, y));
    }
  };
  return RgbaImage(
      generate({kSide, kSide}, [&](int x, int y) { return with_alpha(color_at(x, y)); }));
}

}  // namespace palkiln
