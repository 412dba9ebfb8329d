#include "palkiln/jobs/colormap_job.h"

#include <algorithm>
#include <cmath>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/columns.h"
#include "palkiln/colormap/engine_tables.h"
#include "palkiln/colormap/shade_target.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/palette/engine_rules.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

TableFile rebuild_columns(const Path& path, const Colormap& rebuilt, int phases,
                          const IndexSet& columns) {
  return in_context(path.generic_string(), [&] {
    TableFile base = decode_colormap(read_file(path, kMaxSmallFileBytes));
    const Shades shades = fading_rows(base);
    if (shades.phases != phases)
      throw Error("it has {}; give --phases {}", count_of(shades.phases, "phase"), shades.phases);
    const bool is_doom = base.table.height == 34 && shades.table.height == rebuilt.height;
    if (base.table.height != rebuilt.height && !is_doom) {
      throw Error("it has {} rows, and the new colormap {}; give --shades {}, or its --engine",
                  base.table.height, rebuilt.height, base.table.height / phases);
    }
    base.table = replace_columns(base.table, rebuilt, columns);
    return base;
  });
}

void check_shades(const ColormapJob& job) {
  const std::optional<Engine> engine = job.palette.engine;
  const int shades = job.colormap.shades;
  if (!engine || engine == Engine::kBuild || shades == 32 ||
      (engine == Engine::kQuake && shades == 64))
    return;
  throw UsageError("--shades is {}, and {} needs {}; leave it out", shades,
                   name_of(*engine, kEngineNames), engine == Engine::kQuake ? 64 : 32);
}

}  // namespace

OptionList options_of(ColormapJob& job) {
  OptionList list;
  add_table_output(list, job.output, job.format);
  list.input("base", job.base, "A table to start from; only --columns are made anew");
  list.add("columns", job.columns, ranges_syntax(), "The columns of --base to make anew");
  add_palette_options(list, job.palette);
  add_metric_option(list, job.colormap.metric);
  add_colormap_options(list, job.colormap);
  add_phases_option(list, job.colormap);
  return list;
}

Plan plan(const ColormapJob& job) {
  if (job.base.empty() == job.columns.has_value())
    throw UsageError("--base and --columns go together; give both or neither");
  check_shades(job);

  const LoadedPalette loaded = load_palette(job.palette);
  const auto make = [job, palette = loaded.palette] {
    TableFile file = make_colormap_file(palette, job.palette.engine, job.colormap);
    if (job.columns)
      file = rebuild_columns(job.base, file.table, job.colormap.phases, *job.columns);
    return Product{
        .files = {{job.output, encode_table(file, palette, job.format, job.output)}},
        .summary =
            fmt::format("wrote {} rows to {}", file.table.height, job.output.generic_string()),
        .figures = {{"output", job.output.generic_string()}, {"rows", file.table.height}}};
  };
  Step step{.output = job.output, .make = make};
  if (job.columns) step.inputs.push_back(job.base);
  return single_step(loaded, step).warn(shading_advice(loaded.palette, job.colormap));
}

BoundJob bind_colormap_job() { return bind_job<ColormapJob>(); }

}  // namespace palkiln
