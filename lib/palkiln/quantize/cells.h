// The matcher's SIMD kernels. They divide the sRGB cube into cells of 4x4x4 colours.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "palkiln/quantize/keying.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {

inline constexpr std::uint32_t kCellCount = 1 << 18;
inline constexpr std::uint32_t kCellColors = 64;

constexpr std::uint32_t cell_of(Srgb8 c) { return c.r >> 2 | (c.g >> 2) << 6 | (c.b >> 2) << 12; }
constexpr std::uint32_t position_in_cell(Srgb8 c) {
  return (c.r & 3) | (c.g & 3) << 2 | (c.b & 3) << 4;
}

/// A PaletteScan's entries, laid out for vectors. The unused tail lies far from every colour.
struct PackedEntries {
  explicit PackedEntries(const PaletteScan& scan);

  Metric metric;
  std::size_t count;
  std::array<float, kPaletteSize> x, y, z;
  std::array<std::uint8_t, kPaletteSize> index{};
};

/// Where each colour of a cell lies, by its position in the cell.
struct CellPoints {
  std::array<float, kCellColors> x, y, z;
};

using CellAnswers = std::array<std::uint8_t, kCellColors>;

/// Locates every colour of a cell, with the same bits as `locate`.
CellPoints locate_cell(Metric metric, std::uint32_t cell);

/// The nearest entry for every colour of a cell, exactly as PaletteScan finds it.
CellAnswers solve_cell(const PackedEntries& entries, std::uint32_t cell);

struct AddressedPixels {
  bool has_holes = false;
  std::size_t begin = 0, end = 0;  ///< All the pixels outside this range are holes.
};

/// Writes each pixel's cell to `cells`, or `hole_cell` for a hole, and its position in the cell to
/// `positions`. Only the pixels from the result's `begin` to its `end` are written.
AddressedPixels address_pixels(std::span<const Rgba8> pixels, const Keying& keying,
                               std::uint32_t hole_cell, std::uint32_t* cells,
                               std::uint32_t* positions);

}  // namespace palkiln
