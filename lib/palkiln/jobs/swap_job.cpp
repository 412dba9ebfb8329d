
#include <numeric>
#include <string>
#include <vector>

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/options.h"
#include "palkiln/options/palette_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/plan/plan.h"
#include "palkiln/values.h"

namespace palkiln {

/// The 256 bytes with which an engine draws one ramp as another; or such a table for each step of a
/// cycle.
struct SwapJob {
  Path output;
  std::string format;  ///< "raw", "png" or "c"; if empty, by the output's extension.
  std::vector<RampPair> map;
  PaletteOptions palette;
  /// With `map`, cycles count only if `--cycle` was given for this job, and not inherited.
  const Option* cycle_option = nullptr;
};

OptionList options_of(SwapJob& job) {
  OptionList list;
  add_table_output(list, job.output, job.format);
  list.add_each("map", job.map, ramp_pair_syntax(),
                "The ramp FROM turns into the ramp TO, by lightness, as 112-127:176-191");
  add_palette_options(list, job.palette, PaletteUse::kColors);
  add_cycle_option(list, job.palette);
  job.cycle_option = &list.of(job.palette.cycle);
  return list;
}

Plan plan(const SwapJob& job) {
  const LoadedPalette loaded = load_palette(job.palette);
  check_ramp_pairs(loaded.palette, job.map, Flag("--map"));
  const std::vector<Cycle> cycles =
      job.map.empty() || job.cycle_option->is_given ? loaded.palette.cycles : std::vector<Cycle>();
  if (job.map.empty() && cycles.empty())
    throw UsageError("give {}, or {}", Flag("--map"), Flag("--cycle"));
  std::int64_t steps = 1;
  for (const Cycle& cycle : cycles) {
    steps = std::lcm<std::int64_t>(steps, cycle.entries.size());
    if (steps > kMaxSide)
      throw UsageError(
          "{}: these ramps repeat together only after more than {} steps; give each its own table",
          Flag("--cycle"), kMaxSide);
  }
  const auto make = [job, cycles, steps, palette = loaded.palette] {
    const IndexTable swap = make_swap_table(palette, job.map);
    TableFile file{.table = Raster<std::uint8_t>({kPaletteSize, static_cast<int>(steps)})};
    for (int step = 0; step < steps; ++step) {
      std::ranges::transform(make_cycle_table(cycles, [&](const Cycle&) { return step; }),
                             file.table.row(step).begin(),
                             [&](std::uint8_t index) { return swap[index]; });
    }
    return Product{.files = {{job.output, encode_table(file, palette, job.format, job.output)}},
                   .summary = fmt::format("wrote {} to {}",
                                          steps == 1 ? "a swap table" : count_of(steps, "step"),
                                          job.output.generic_string()),
                   .figures = {{"output", job.output.generic_string()}, {"steps", steps}}};
  };
  return single_step(loaded, {.output = job.output, .make = make});
}

BoundJob bind_swap_job() { return bind_job<SwapJob>(); }

}  // namespace palkiln
