#include "palkiln/jobs/convert_job.h"

#include <functional>
#include <memory>

#include "palkiln/options/shared_options.h"

namespace palkiln {

OptionList options_of(ConvertJob& job) {
  OptionList list;
  add_batch_options(list, job.batch);
  add_palette_options(list, job.palette);
  add_metric_option(list, job.bake.quantize.metric);
  add_bake_options(list, job.bake);
  add_mips_option(list, job.bake.mips);
  return list;
}

Plan plan(const ConvertJob& job) {
  const PictureFormat& format = output_format(job.batch);
  if (job.bake.mips > 1 && !format.holds_levels)
    throw UsageError("--mips does not apply to the format {}", format.name);
  BakeOptions bake = job.bake;
  if (format.name == "doom-patch") bake.last_origin = Anchor::kBottomCenter;

  LoadedPalette loaded = load_palette(with_implied_engine(job.palette, job.batch));
  const auto baker = std::make_shared<const Baker>(loaded.palette, bake);
  return plan_batch(
             job.batch, std::move(loaded),
             {baker->search_options(job.batch.output), std::bind_front(&Baker::bake_file, baker),
              [baker](const Input& input) { return baker->masks_for(input); }})
      .warn(idle_options(bake));
}

}  // namespace palkiln
