#pragma once

#include <span>
#include <vector>

#include "palkiln/colormap/lattice.h"

namespace palkiln {

// Texture is the difference between neighbouring texels, and those are mostly similar colours. If
// two of them fall onto one entry as they darken, or swap their order, a surface goes flat.

/// Two colours whose CIELAB lightness differs by this much make an edge that a player sees.
inline constexpr float kVisibleEdge = 1.5;

/// A colour that is likely to lie beside another in a texture.
struct Neighbor {
  std::size_t position = 0;  ///< Its position in the list of indices.
  float weight = 0;          ///< How likely the two are to meet, from 0 to 1.
};

/// The neighbours of each of `indices` among the others. The relation is symmetric.
std::vector<std::vector<Neighbor>> find_neighbors(const Palette& palette,
                                                  std::span<const std::uint8_t> indices);

using Levels = std::vector<std::vector<float>>;  ///< CIELAB lightness, by column and row.

/// Of the edges that neighbours should make, the share that are shown flat or the wrong way round.
double lost_edges(const std::vector<std::vector<Neighbor>>& neighbors, const Levels& wanted,
                  const Levels& shown);

/// Solves each column a few more times, with a cost, scaled by `amount`, for each edge that it
/// loses against its neighbours' current choices. There is a lattice for each aim.
void keep_detail(const Palette& palette, std::span<const ColumnAim> aims,
                 std::span<Lattice> lattices, double amount);

}  // namespace palkiln
