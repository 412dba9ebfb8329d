// A texture is made of colours side by side. If two of them drift apart in hue as they darken, it
// turns speckled; if they fall onto one entry, it goes flat.

#pragma once

#include <span>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

/// Two colours whose CIELAB lightness differs by this much make an edge that a player sees.
inline constexpr float kVisibleEdge = 1.5;

/// A colour that lies beside another in textures.
struct Neighbor {
  std::size_t position = 0;  ///< Its position in the list of indices.
  float weight = 0;          ///< The share of the other colour's borders that it makes up.
};

/// For each of `indices`, its chief neighbours among the rest of `indices`. They come from `art`,
/// and from a guess for the entries that the art seldom uses.
std::vector<std::vector<Neighbor>> find_neighbors(const Palette& palette,
                                                  std::span<const std::uint8_t> indices,
                                                  const ArtCensus& art = {});

using Levels = std::vector<std::vector<float>>;  ///< CIELAB lightness, by column and row.

/// Of the edges that neighbours should make, the share that are shown flat or the wrong way round.
double lost_edges(const std::vector<std::vector<Neighbor>>& neighbors, const Levels& wanted,
                  const Levels& shown);

}  // namespace palkiln
