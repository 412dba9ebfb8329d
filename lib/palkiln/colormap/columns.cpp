#include "palkiln/colormap/columns.h"

#include <algorithm>
#include <deque>
#include <optional>

#include "palkiln/base/parallel.h"
#include "palkiln/colormap/detail.h"
#include "palkiln/colormap/mixes.h"
#include "palkiln/colormap/ramp_solver.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

// An entry that costs this much more than a cell's best is not worth trying again.
constexpr float kWorthTrying = 0.12;

// Solves single columns. Columns that are allowed the same entries share one solver.
class ColumnSolver {
 public:
  ColumnSolver(const Palette& palette, const IndexSet& allowed, const ColormapOptions& options)
      : options_(options), allowed_(allowed), entries_(palette, allowed, options.metric) {
    if (options.solver == Solver::kRamp) ramp_.emplace(entries_);
    if (options.phases == 2) mixes_.emplace(entries_, options.metric);
  }
  ColumnSolver(const ColumnSolver&) = delete;

  const IndexSet& allowed() const { return allowed_; }

  // The best column regardless of its neighbours, with each cell's runners-up for `keep_detail`.
  Lattice solve(const ColumnAim& aim) const {
    const Direction direction = direction_from(aim.start, aim.last_lightness);
    std::vector<CellJudge> judges;
    std::vector<Costs> surcharges, costs;
    for (const CellAim& cell : aim.cells) {
      Costs& own =
          costs.emplace_back(entries_.costs(judges.emplace_back(cell, direction, options_)));
      std::ranges::transform(own, surcharges.emplace_back(entries_.preference_costs(cell)),
                             own.begin(), std::plus());
    }
    const Bytes path = ramp_ ? ramp_->solve(aim, costs) : Bytes();

    Lattice lattice(aim);
    for (std::size_t row = 0; row < aim.cells.size(); ++row) {
      const CellAim& cell = aim.cells[row];
      const Costs mix_surcharges = cell.is_blending ? Costs{} : surcharges[row];
      std::vector<Choice> choices;
      if (mixes_) choices = mixes_->choices_for(judges[row], mix_surcharges);
      if (!ramp_) {
        const Choice best =
            mixes_ ? std::ranges::min(choices, {}, &Choice::cost)
                   : single_choice(entries_,
                                   entries_.nearest(judges[row].target(), surcharges[row]), 0);
        lattice.add_cell(best, choices);
        continue;
      }
      const auto choice_of = [&](std::size_t i) {
        return single_choice(
            entries_, i,
            judges[row].refined_cost(costs[row][i], entries_.point(i), entries_.cielab(i)));
      };
      const Choice chosen =
          mixes_ ? mixes_->unmixed(judges[row], path[row], mix_surcharges) : choice_of(path[row]);
      for (std::size_t i = 0; i < entries_.size() && !mixes_; ++i) {
        if (costs[row][i] < costs[row][path[row]] + kWorthTrying) choices.push_back(choice_of(i));
      }
      std::erase_if(choices, [&](const Choice& choice) {
        const std::uint8_t foremost = direction == Direction::kDarker ? choice.dark : choice.light;
        return overshoot_cost(aim, direction, entries_.shade(foremost).lab.l) > 0;
      });
      lattice.add_cell(chosen, choices);
    }
    if (ramp_ && mixes_) lattice.solve(std::vector<Lattice::Costs>(lattice.rows()));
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

  const ColormapOptions& options_;
  IndexSet allowed_;
  EntrySet entries_;
  std::optional<RampSolver> ramp_;
  std::optional<Mixes> mixes_;
};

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

  parallel_for(aims.size(), [&](std::size_t i) { lattices[i] = solver_of[i]->solve(aims[i]); });
  if (options.solver == Solver::kRamp) keep_detail(palette, aims, lattices, options.keep_detail);

  std::vector<SolvedColumn> columns(aims.size());
  for (std::size_t i = 0; i < aims.size(); ++i)
    columns[i] = solver_of[i]->indices_of(aims[i], lattices[i]);
  return columns;
}

Colormap identity_table(int rows) {
  return generate({kPaletteSize, rows},
                  [](int index, int /*row*/) { return static_cast<std::uint8_t>(index); });
}

Colormap replace_columns(Colormap base, const Colormap& rebuilt, const IndexSet& columns) {
  for (const std::uint8_t index : columns.indices()) {
    for (int row = 0; row < std::min(base.height, rebuilt.height); ++row) {
      base.at(index, row) = rebuilt.at(index, row);
    }
  }
  return base;
}

}  // namespace palkiln
