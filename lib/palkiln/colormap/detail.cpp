#include "palkiln/colormap/detail.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/parallel.h"
#include "palkiln/base/portable_math.h"
#include "palkiln/color/ciede2000.h"

namespace palkiln {
namespace {

// The chance that two colours meet falls off with their distance in Oklab, and far sooner across
// hues than along a ramp.
constexpr double kLightnessReach = 0.17, kChromaReach = 0.033;
constexpr double kLeastChance = 0.11;

// The cost of a lost edge between colours that are sure to meet, as a distance in Oklab.
constexpr float kLostEdgeCost = 0.007;
constexpr int kRounds = 3;

// Palettes differ in how hard their edges are to keep. So the cost rises, up to kMostEffort times,
// until the colormap loses at most kShareOfClassic of the edges that the classic one would lose.
constexpr double kMostEffort = 8, kShareOfClassic = 0.77;

Levels classic_lightness(const Palette& palette, std::span<const ColumnAim> aims) {
  const EntrySet entries(palette, palette.usable(), Metric::kEuclidean);
  Levels levels(aims.size());
  parallel_for(aims.size(), [&](std::size_t column) {
    for (const CellAim& cell : aims[column].cells)
      levels[column].push_back(
          entries.cielab(entries.nearest(locate(Metric::kEuclidean, cell.target))).l);
  });
  return levels;
}

// Groups columns of which no two are neighbours, so that each group can be solved in parallel.
std::vector<std::vector<std::size_t>> groups_of_strangers(
    const std::vector<std::vector<Neighbor>>& neighbors) {
  std::vector<std::vector<std::size_t>> groups;
  std::vector<std::size_t> group_of(neighbors.size());
  for (std::size_t column = 0; column < neighbors.size(); ++column) {
    std::vector<bool> is_taken(groups.size() + 1);
    for (const Neighbor& neighbor : neighbors[column]) {
      if (neighbor.position < column) is_taken[group_of[neighbor.position]] = true;
    }
    const std::size_t group = group_of[column] =
        std::find(is_taken.begin(), is_taken.end(), false) - is_taken.begin();
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(column);
  }
  return groups;
}

}  // namespace

std::vector<std::vector<Neighbor>> find_neighbors(const Palette& palette,
                                                  std::span<const std::uint8_t> indices) {
  std::vector<Oklab> colors;
  for (const std::uint8_t index : indices) colors.push_back(to_oklab(palette[index]));
  std::vector<std::vector<Neighbor>> neighbors(colors.size());

  // In a small palette the nearest colours are further apart.
  const double sparseness = std::sqrt(std::max(1.0, 200.0 / static_cast<double>(colors.size())));
  const double farthest = -portable::log(kLeastChance);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double along = (toe(colors[i].l) - toe(colors[j].l)) / kLightnessReach;
      const double across =
          chroma({0, colors[i].a - colors[j].a, colors[i].b - colors[j].b}) / kChromaReach;
      const double distance = std::sqrt(along * along + across * across) / sparseness;
      if (distance == 0 || distance > farthest) continue;
      const auto chance = static_cast<float>(portable::exp(-distance));
      neighbors[i].push_back({j, chance});
      neighbors[j].push_back({i, chance});
    }
  }

  return neighbors;
}

double lost_edges(const std::vector<std::vector<Neighbor>>& neighbors, const Levels& wanted,
                  const Levels& shown) {
  double all = 0, lost = 0;
  for (std::size_t column = 0; column < neighbors.size(); ++column) {
    for (const auto [other, weight] : neighbors[column]) {
      int edges = 0, losses = 0;
      for (std::size_t row = 0; row < wanted[column].size() && other < column; ++row) {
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

void keep_detail(const Palette& palette, std::span<const ColumnAim> aims,
                 std::span<Lattice> lattices, double amount) {
  Bytes indices;
  for (const ColumnAim& aim : aims) indices.push_back(aim.index);
  const auto neighbors = find_neighbors(palette, indices);

  // By column and row, the CIELAB lightness that is wanted, and that is shown for now.
  Levels wanted(aims.size()), shown(aims.size());
  const auto note_shown = [&](std::size_t column) {
    shown[column].resize(lattices[column].rows());
    for (std::size_t row = 0; row < shown[column].size(); ++row)
      shown[column][row] = lattices[column].chosen(row).cie_lightness;
  };
  parallel_for(aims.size(), [&](std::size_t column) {
    for (const CellAim& cell : aims[column].cells)
      wanted[column].push_back(static_cast<float>(to_cielab(cell.target).l));
    note_shown(column);
  });

  const double bar =
      kShareOfClassic * lost_edges(neighbors, wanted, classic_lightness(palette, aims));
  double effort = 1;
  const auto solve = [&](std::size_t column) {
    Lattice& lattice = lattices[column];
    std::vector<Lattice::Costs> losses(lattice.rows());
    for (const auto [other, weight] : neighbors[column]) {
      const float cost = kLostEdgeCost * static_cast<float>(amount * effort) * weight;
      for (std::size_t row = 0; row < losses.size(); ++row) {
        const float edge = wanted[column][row] - wanted[other][row];
        if (std::abs(edge) < kVisibleEdge) continue;
        const float level = shown[other][row];
        const Lattice::Costs own = lattice.cie_lightness(row);
        for (int i = 0; i < Lattice::kWidth; ++i)
          losses[row][i] += edge * (own[i] - level) <= 0 ? cost : 0;
      }
    }
    if (lattice.solve(losses)) note_shown(column);
  };
  const auto groups = groups_of_strangers(neighbors);
  for (int round = 0; round < kRounds; ++round) {
    for (const std::vector<std::size_t>& group : groups)
      parallel_for(group.size(), [&](std::size_t i) { solve(group[i]); });
    if (round + 1 == kRounds || bar == 0) continue;
    const double ratio = lost_edges(neighbors, wanted, shown) / bar;
    effort = std::clamp(effort * ratio * ratio, 1.0, kMostEffort);
  }
}

}  // namespace palkiln
