#include "palkiln/pipeline/colormap_job.h"

#include "palkiln/base/limits.h"
#include "palkiln/formats/table_file.h"
#include "palkiln/pipeline/shared_options.h"

namespace palkiln {
namespace {

Colormap rebuild_columns(const ColormapJob& job, const Palette& palette) {
  Colormap base = in_context(
      job.base.string(), [&] { return decode_colormap(read_file(job.base, kMaxSmallFileBytes)); });
  if (base.height != job.colormap.shades && shade_rows(base.height) != job.colormap.shades) {
    throw Error("{}: it has {} rows, and --shades is {}; give --shades {}", job.base.string(),
                base.height, job.colormap.shades, base.height);
  }
  return replace_columns(std::move(base), make_colormap(palette, job.colormap), *job.columns);
}

}  // namespace

OptionList options_of(ColormapJob& job) {
  OptionList list;
  list.output("FILE", job.output, "The table to write");
  list.choice("format", job.format, table_format_names(),
              "The format to write, if not the output's extension or raw");
  list.input("base", job.base, "A table to start from; only --columns are made anew");
  list.parsed("columns", "RANGES", job.columns, IndexSet::parse,
              "The columns of --base to make anew");
  add_palette_options(list, job.palette);
  add_metric_option(list, job.colormap.metric);
  add_colormap_options(list, job.colormap);
  return list;
}

Plan plan(const ColormapJob& job) {
  if (job.base.empty() == job.columns.has_value())
    throw UsageError("--base and --columns go together; give both or neither");
  const LoadedPalette loaded = load_palette(job.palette);
  const auto make = [job, palette = loaded.palette] {
    const Colormap colormap =
        job.columns ? rebuild_columns(job, palette) : make_colormap(palette, job.colormap);
    return Product{
        .files = {{job.output, encode_table(colormap, palette, job.format, job.output)}},
        .summary = fmt::format("wrote {} rows to {}", colormap.height, job.output.string()),
        .figures = {{"output", job.output.string()}, {"rows", colormap.height}}};
  };
  Step step{.output = job.output, .make = make};
  if (job.columns) step.inputs.push_back(job.base);
  return single_step(loaded, step);
}

}  // namespace palkiln
