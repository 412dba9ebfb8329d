#include "palkiln/colormap/neighbors.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "palkiln/base/parallel.h"
#include "palkiln/base/portable_math.h"
#include "palkiln/color/oklab.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

// The chance that two colours meet falls off with their distance in Oklab, and sooner across hues
// than along a ramp.
constexpr double kLightnessReach = 0.085;
constexpr double kChromaReach = 0.05;
constexpr double kSameRampFactor = 2;

// The guess has as much weight as this share of a typical entry's meetings in the art.
constexpr double kGuessShare = 0.1;

constexpr std::size_t kMostNeighbors = 24;

}  // namespace

void ArtCensus::add(const IndexedImage& picture) {
  if (meetings.empty()) meetings = Raster<std::uint64_t>({kPaletteSize, kPaletteSize});
  const auto weight = static_cast<std::uint64_t>(1 + 4096 / std::sqrt(1.0 + picture.size().area()));
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      for (const Point next : {Point{x + 1, y}, Point{x, y + 1}}) {
        if (!picture.contains(next.x, next.y) || picture.is_hole(x, y) ||
            picture.is_hole(next.x, next.y))
          continue;
        meetings.at(picture.at(x, y), picture.at(next.x, next.y)) += weight;
        meetings.at(picture.at(next.x, next.y), picture.at(x, y)) += weight;
      }
    }
  }
}

std::vector<std::vector<Neighbor>> find_neighbors(const Palette& palette,
                                                  std::span<const std::uint8_t> indices,
                                                  const ArtCensus& art) {
  std::vector<Oklab> colors;
  for (const std::uint8_t index : indices) {
    const Oklab color = to_oklab(palette[index]);
    colors.push_back(
        {toe(color.l) / kLightnessReach, color.a / kChromaReach, color.b / kChromaReach});
  }
  std::array<int, kPaletteSize> ramp_of{};
  for (int number = 0; const IndexSet& ramp : find_ramps(palette)) {
    ++number;
    for (const std::uint8_t index : ramp.indices()) ramp_of[index] = number;
  }
  // In a small palette the nearest colours are further apart.
  const double sparseness = std::sqrt(std::max(1.0, 200.0 / static_cast<double>(colors.size())));
  const auto all_art = static_cast<double>(
      std::accumulate(art.meetings.pixels.begin(), art.meetings.pixels.end(), std::uint64_t{0}));
  const double guess_weight =
      all_art == 0 ? 1 : kGuessShare * all_art / static_cast<double>(colors.size());

  std::vector<std::vector<Neighbor>> neighbors(colors.size());
  parallel_for(colors.size(), [&](std::size_t i) {
    std::vector<double> chances;
    for (std::size_t j = 0; j < colors.size(); ++j) {
      const double l = colors[i].l - colors[j].l, a = colors[i].a - colors[j].a,
                   b = colors[i].b - colors[j].b;
      const bool share_a_ramp =
          ramp_of[indices[i]] != 0 && ramp_of[indices[i]] == ramp_of[indices[j]];
      chances.push_back((share_a_ramp ? kSameRampFactor : 1) *
                        portable::exp(-std::sqrt(l * l + a * a + b * b) / sparseness));
    }
    const double guessed = std::accumulate(chances.begin(), chances.end(), 0.0);
    for (std::size_t j = 0; j < colors.size(); ++j)
      chances[j] =
          guess_weight * chances[j] / guessed +
          (all_art == 0 ? 0 : static_cast<double>(art.meetings.at(indices[j], indices[i])));
    const double total = std::accumulate(chances.begin(), chances.end(), 0.0);

    std::vector<Neighbor>& own = neighbors[i];
    for (std::size_t j = 0; j < colors.size(); ++j) {
      if (j != i) own.push_back({j, static_cast<float>(chances[j] / total)});
    }
    std::ranges::stable_sort(own, std::greater(), &Neighbor::weight);
    own.resize(std::min(own.size(), kMostNeighbors));
  });
  return neighbors;
}

double lost_edges(const std::vector<std::vector<Neighbor>>& neighbors, const Levels& wanted,
                  const Levels& shown) {
  double all = 0, lost = 0;
  for (std::size_t column = 0; column < neighbors.size(); ++column) {
    for (const auto [other, weight] : neighbors[column]) {
      int edges = 0, losses = 0;
      for (std::size_t row = 0; row < wanted[column].size(); ++row) {
        const float edge = wanted[column][row] - wanted[other][row];
        const int is_edge = std::abs(edge) >= kVisibleEdge ? 1 : 0;
        edges += is_edge;
        losses += edge * (shown[column][row] - shown[other][row]) <= 0 ? is_edge : 0;
      }
      all += 1.0 * weight * edges;
      lost += 1.0 * weight * losses;
    }
  }
  return all > 0 ? lost / all : 0;
}

}  // namespace palkiln
