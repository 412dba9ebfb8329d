#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "palkiln/color/srgb.h"
#include "palkiln/image/raster.h"
#include "palkiln/palette/palette.h"

namespace palkiln {

/// A true-colour picture.
struct RgbaImage : Raster<Rgba8> {
  /// The point by which a sprite is placed, from the top-left corner. It may lie outside.
  std::optional<Point> origin;

  /// False if the file had no way to store transparency, so that a key colour may stand for it.
  bool has_alpha = true;

  using Raster::Raster;
  explicit RgbaImage(Raster<Rgba8> raster) : Raster(std::move(raster)) {}
  bool operator==(const RgbaImage&) const = default;
};

/// A picture of palette indices.
struct IndexedImage : Raster<std::uint8_t> {
  std::optional<Point> origin;

  /// The index that stands for a hole, whether or not one occurs.
  std::optional<std::uint8_t> transparent;

  /// Where no index does, as in Doom: 1 for each hole. It may be empty if there is none.
  Raster<std::uint8_t> holes;

  using Raster::Raster;
  explicit IndexedImage(Raster<std::uint8_t> raster) : Raster(std::move(raster)) {}

  bool is_hole(int x, int y) const {
    return at(x, y) == transparent || (!holes.empty() && holes.at(x, y) != 0);
  }

  void make_hole(int x, int y) {
    at(x, y) = transparent.value_or(0);
    if (transparent) return;
    if (holes.empty()) holes = Raster(size());
    holes.at(x, y) = 1;
  }

  void set(int x, int y, std::uint8_t index) {
    at(x, y) = index;
    if (!holes.empty()) holes.at(x, y) = 0;
  }

  /// Empties `holes` if it marks none.
  void drop_unused_holes() {
    if (std::ranges::find(holes.pixels, 1) == holes.pixels.end()) holes = {};
  }

  bool operator==(const IndexedImage&) const = default;
};

/// Indexed pictures that an engine loads as one.
struct Texture {
  /// `levels[level][layer]`, largest first. A level's side is max(1, side >> level). The first
  /// picture's origin and transparent index hold for all.
  std::vector<std::vector<IndexedImage>> levels;

  Texture() = default;
  explicit Texture(IndexedImage image) : levels(1) { levels[0].push_back(std::move(image)); }

  /// Throws Error unless it has as many levels as the other layers.
  void add_layer(std::vector<IndexedImage> its_levels);

  /// The first layer at full size. Requires that there is one.
  IndexedImage& image() { return levels.front().front(); }
  const IndexedImage& image() const { return levels.front().front(); }
  int layer_count() const { return levels.empty() ? 0 : static_cast<int>(levels.front().size()); }
  int level_count() const { return static_cast<int>(levels.size()); }

  bool operator==(const Texture&) const = default;
};

inline Size level_size(Size size, int level) {
  level = std::min(level, 30);
  return {std::max(1, size.width >> level), std::max(1, size.height >> level)};
}

/// The number of levels down to 1x1.
int full_level_count(Size size);

/// The indices that occur outside holes.
IndexSet used_indices(const IndexedImage& image);
IndexSet used_indices(const Texture& texture);

bool has_holes(const IndexedImage& image);

/// The same picture with `key` for its holes. Requires that no solid pixel has that index.
IndexedImage with_key(IndexedImage image, std::uint8_t key);

/// All 256 entries, opaque.
std::vector<Rgba8> colors_of(const Palette& palette);

/// The picture as it looks. Holes are transparent.
RgbaImage to_rgba(const IndexedImage& image, const Palette& palette);

/// The same, for a colour table with alpha that covers every index used.
RgbaImage to_rgba(const IndexedImage& image, std::span<const Rgba8> colors);

}  // namespace palkiln
