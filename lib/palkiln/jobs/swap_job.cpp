
#include <string>
#include <vector>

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

/// The 256 bytes with which an engine draws one ramp as another.
struct SwapJob {
  Path output;
  std::string format;  ///< "raw", "png" or "c"; if empty, by the output's extension.
  std::vector<RampPair> map;
  PaletteOptions palette;
};

OptionList options_of(SwapJob& job) {
  OptionList list;
  add_table_output(list, job.output, job.format);
  list.add_each("map", job.map, ramp_pair_syntax(),
                "The ramp FROM turns into the ramp TO, by lightness, as 112-127:176-191")
      .is_required = true;
  add_palette_options(list, job.palette, PaletteUse::kColors);
  return list;
}

Plan plan(const SwapJob& job) {
  const LoadedPalette loaded = load_palette(job.palette);
  check_ramp_pairs(loaded.palette, job.map, "--map");
  const auto make = [job, palette = loaded.palette] {
    const IndexTable swap = make_swap_table(palette, job.map);
    const TableFile file{
        .table = generate({kPaletteSize, 1}, [&](int index, int /*row*/) { return swap[index]; })};
    return Product{.files = {{job.output, encode_table(file, palette, job.format, job.output)}},
                   .summary = "wrote a swap table to " + job.output.generic_string(),
                   .figures = {{"output", job.output.generic_string()}}};
  };
  return single_step(loaded, {.output = job.output, .make = make});
}

BoundJob bind_swap_job() { return bind_job<SwapJob>(); }

}  // namespace palkiln
