#include "palkiln/pipeline/colormap_job.h"

#include "palkiln/base/error.h"
#include "palkiln/formats/table_file.h"
#include "palkiln/pipeline/shared_options.h"

namespace palkiln {

OptionList options_of(ColormapJob& job) {
  OptionList list;
  list.output("FILE", job.output, "The table to write");
  list.choice("format", job.format, table_format_names(),
              "The format to write, if not the output's extension or raw");
  add_palette_options(list, job.palette);
  add_metric_option(list, job.colormap.metric);
  add_colormap_options(list, job.colormap);
  return list;
}

Plan plan(const ColormapJob& job) {
  const LoadedPalette loaded = load_palette(job.palette);
  const auto make = [job, palette = loaded.palette] {
    const Colormap colormap = make_colormap(palette, job.colormap);
    return Product{
        .files = {{job.output, encode_table(colormap, palette, job.format, job.output)}},
        .summary = fmt::format("wrote {} shades to {}", colormap.height, job.output.string()),
        .figures = {{"output", job.output.string()}, {"shades", colormap.height}}};
  };
  return single_step(loaded, {.output = job.output, .make = make});
}

}  // namespace palkiln
