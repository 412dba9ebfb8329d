#include "palkiln/colormap/columns.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <optional>
#include <tuple>

#include "palkiln/base/parallel.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/mixes.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

// Each column is first solved alone, and then this many times with its neighbours' choices in view.
constexpr std::size_t kRounds = 2;
// Scales the cost of a lost edge when there is art. Art tells which edges matter, so a lower cost
// is enough to keep them.
constexpr float kArtEdges = 0.46;
// Columns this far apart are solved at the same time, since few of them are neighbours.
constexpr std::size_t kStride = 11;
// An entry that costs this much more than a cell's best is not worth trying.
constexpr float kWorthTrying = 12;

// Solves single columns. Columns that are allowed the same entries share one solver.
class ColumnSolver {
 public:
  ColumnSolver(const Palette& palette, const IndexSet& allowed, const ColormapOptions& options)
      : options_(options), allowed_(allowed), entries_(palette, allowed, options.metric) {
    if (options.phases == 2) mixes_.emplace(entries_, options.metric);
  }
  ColumnSolver(const ColumnSolver&) = delete;

  const IndexSet& allowed() const { return allowed_; }

  // Lists the choices for each cell of a column. Under Solver::kNearest, the nearest choice is
  // already marked as chosen.
  Lattice lay_out(const ColumnAim& aim) const {
    const auto sign = static_cast<float>(direction_from(aim.start, aim.last_lightness));
    const auto is_beyond_the_end = [&](const Choice& choice) {
      return sign * ((sign < 0 ? choice.dark_level : choice.light_level) -
                     static_cast<float>(aim.last_lightness)) >
             0;
    };
    Lattice lattice(aim);
    float level = aim.follows_start ? static_cast<float>(to_oklab(aim.start).l) : -2 * sign;
    std::vector<Choice> choices;
    for (const CellAim& cell : aim.cells) {
      const CellJudge judge(cell, options_.metric);
      const Costs surcharges = entries_.preference_costs(cell),
                  mix_surcharges = cell.is_blending ? Costs{} : surcharges;
      choices.clear();
      if (mixes_) choices = mixes_->choices_for(judge, mix_surcharges);
      if (options_.solver == Solver::kNearest) {
        lattice.add_cell(
            judge.lab(),
            mixes_ ? std::ranges::min(choices, {}, &Choice::cost)
                   : single_choice(entries_, entries_.nearest(judge.point(), surcharges), 0),
            choices);
        continue;
      }

      // Find the cheapest entry whose lightness does not turn back from the row before. The lattice
      // keeps it, so that the column always has a steady path.
      Costs costs = entries_.costs(judge);
      std::size_t steady = 0;
      float least = std::numeric_limits<float>::max();
      for (std::size_t i = 0; i < entries_.size(); ++i) {
        costs[i] += surcharges[i];
        const float own = entries_.lightness(i);
        const float astray = std::max(
            {sign * (level - own), sign * (own - static_cast<float>(aim.last_lightness)), 0.0F});
        const float cost = costs[i] + (astray > 0 ? kAstrayCost * (1 + astray) : 0);
        if (cost < least) std::tie(least, steady) = std::pair(cost, i);
      }
      level = entries_.lightness(steady);
      for (std::size_t i = 0; i < entries_.size() && !mixes_; ++i) {
        if (costs[i] < costs[steady] + kWorthTrying)
          choices.push_back(single_choice(entries_, i, costs[i]));
      }
      std::erase_if(choices, is_beyond_the_end);
      lattice.add_cell(judge.lab(),
                       mixes_ ? mixes_->unmixed(judge, steady, mix_surcharges)
                              : single_choice(entries_, steady, costs[steady]),
                       choices);
    }
    return lattice;
  }

  SolvedColumn indices_of(const ColumnAim& aim, const Lattice& lattice) const {
    SolvedColumn column;
    for (std::size_t row = 0; row < lattice.rows(); ++row) {
      column[0].push_back(entries_.index(lattice.chosen(row).light, aim.cells[row]));
      column[1].push_back(entries_.index(lattice.chosen(row).dark, aim.cells[row]));
    }
    return column;
  }

 private:
  using Costs = EntrySet::Costs;
  static constexpr float kAstrayCost = 1e5;

  const ColormapOptions& options_;
  IndexSet allowed_;
  EntrySet entries_;
  std::optional<Mixes> mixes_;
};

void solve_together(const Palette& palette, const ColormapOptions& options,
                    std::span<const ColumnAim> aims, std::span<Lattice> lattices) {
  Bytes indices;
  for (const ColumnAim& aim : aims) indices.push_back(aim.index);
  const auto neighbors = find_neighbors(palette, indices, options.art);
  const auto detail = static_cast<float>(options.keep_detail);
  const bool has_art = !options.art.meetings.empty();
  const Strictness strictness{std::min(detail, 1.0F), detail * (has_art ? kArtEdges : 1)};
  parallel_for(aims.size(),
               [&](std::size_t i) { lattices[i].choose(lattices[i].cheapest_path({}, {}, {})); });
  for (std::size_t turn = 0; turn < kRounds * kStride; ++turn) {
    const std::size_t first = turn % kStride;
    std::vector<std::vector<int>> paths((aims.size() + kStride - 1 - first) / kStride);
    parallel_for(paths.size(), [&](std::size_t i) {
      const std::size_t column = first + i * kStride;
      paths[i] = lattices[column].cheapest_path(lattices, neighbors[column], strictness);
    });
    for (std::size_t i = 0; i < paths.size(); ++i) lattices[first + i * kStride].choose(paths[i]);
  }
}

}  // namespace

std::vector<ColumnAim> aims_for(const IndexSet& columns,
                                const std::function<ColumnAim(std::uint8_t)>& aim_of) {
  const Bytes indices = columns.indices();
  std::vector<ColumnAim> aims(indices.size());
  parallel_for(aims.size(), [&](std::size_t i) { aims[i] = aim_of(indices[i]); });
  return aims;
}

std::vector<SolvedColumn> solve_columns(const Palette& palette, const ColormapOptions& options,
                                        std::span<const ColumnAim> aims) {
  std::deque<ColumnSolver> solvers;
  std::vector<const ColumnSolver*> solver_of;
  std::vector<Lattice> lattices;
  for (const ColumnAim& aim : aims) {
    const auto known = std::ranges::find(solvers, aim.allowed, &ColumnSolver::allowed);
    solver_of.push_back(
        known != solvers.end() ? &*known : &solvers.emplace_back(palette, aim.allowed, options));
    lattices.emplace_back(aim);
  }

  parallel_for(aims.size(), [&](std::size_t i) { lattices[i] = solver_of[i]->lay_out(aims[i]); });
  if (options.solver == Solver::kRamp) solve_together(palette, options, aims, lattices);

  std::vector<SolvedColumn> columns(aims.size());
  for (std::size_t i = 0; i < aims.size(); ++i)
    columns[i] = solver_of[i]->indices_of(aims[i], lattices[i]);
  return columns;
}

Colormap identity_table(int rows) {
  return generate({kPaletteSize, rows},
                  [](int index, int /*row*/) { return static_cast<std::uint8_t>(index); });
}

}  // namespace palkiln
