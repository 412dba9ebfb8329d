#include "palkiln/pipeline/convert_job.h"

#include "palkiln/pipeline/shared_options.h"

namespace palkiln {

OptionList options_of(ConvertJob& job) {
  OptionList list;
  add_batch_options(list, job.batch);
  add_palette_options(list, job.palette);
  add_metric_option(list, job.bake.quantize.metric);
  add_bake_options(list, job.bake);
  return list;
}

Plan plan(const ConvertJob& job) {
  LoadedPalette loaded = load_palette(job.palette);
  const auto baker = std::make_shared<const Baker>(loaded.palette, job.bake);
  return plan_batch(job.batch, std::move(loaded),
                    [baker](const Path& path) { return baker->bake_file(path); });
}

}  // namespace palkiln
