
#include <optional>
#include <string>

#include "palkiln/colormap/engine_tables.h"
#include "palkiln/core.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// The translucency table.
struct BlendJob {
  Path output;
  std::string format;  ///< "raw", "png" or "c"; if empty, by the output's extension.
  BlendMode mode = BlendMode::kAlpha;
  std::optional<double> opacity;  ///< If not given, the engine's usual opacity.
  PaletteOptions palette;
  Metric metric = Metric::kOklabTuned;
};

OptionList options_of(BlendJob& job) {
  OptionList list;
  add_table_output(list, job.output, job.format);
  list.choice("mode", job.mode, kBlendModeNames, "How the foreground meets the background");
  list.number(
      "opacity", job.opacity, 0, 1,
      "Of the foreground, from 0 to 1 (default 0.66; 0.34 for Heretic; 1 to add or multiply)");
  add_palette_options(list, job.palette);
  add_metric_option(list, job.metric);
  return list;
}

Plan plan(const BlendJob& job) {
  const LoadedPalette loaded = load_palette(job.palette);
  const auto make = [job, palette = loaded.palette] {
    const TableFile file{.table = make_engine_blend_table(palette, job.palette.engine,
                                                          {job.mode, job.opacity, job.metric})};
    return Product{.files = {{job.output, encode_table(file, palette, job.format, job.output)}},
                   .summary = "wrote a blend table to " + job.output.generic_string(),
                   .figures = {{"output", job.output.generic_string()}}};
  };
  return single_step(loaded, {.output = job.output, .make = make});
}

BoundJob bind_blend_job() { return bind_job<BlendJob>(); }

}  // namespace palkiln
