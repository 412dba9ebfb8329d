#include "palkiln/jobs/convert_job.h"

#include <functional>
#include <memory>

#include "palkiln/base/lists.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"

namespace palkiln {

OptionList options_of(ConvertJob& job) {
  OptionList list;
  add_batch_options(list, job.batch);
  add_palette_options(list, job.palette, PaletteUse::kBaking);
  list.palette("input-palette", job.input_palette,
               "The palette of TEX files and other bare indices, if it is not the one they go to");
  add_baking_options(list, job.batch, job.convert);
  add_material_options(list, job.convert);
  list.share(job.convert);
  return list;
}

Plan plan(const ConvertJob& job, const PlanContext& context) {
  const ConvertOptions& options = job.convert;
  const PaletteOptions palette = palette_for(job.palette, job.batch, options);
  LoadedPalette loaded = load_palette(palette);
  BakeContext known = context_for(job.batch, options, loaded);
  std::vector<Path> palette_files;
  if (!job.input_palette.empty())
    known.input_palette =
        load_second_palette(job.palette, job.input_palette, loaded, palette_files).palette;
  const auto baker = std::make_shared<const ByRules<FileBaker>>(
      options, context.rules, [colors = loaded.palette, known](const ConvertOptions& own) {
        return FileBaker(colors, own, known);
      });
  const auto also_read = [baker, palette_files](const Input& input) {
    std::vector<Path> files = baker->of(input).masks_for(input);
    append(files, palette_files);
    return files;
  };
  const auto make = [baker](const Input& input) {
    BakedFile baked = baker->of(input).bake(input);
    return Converted{std::move(baked.texture), baked.key, std::move(baked.warnings),
                     std::move(baked.memory)};
  };
  SearchOptions search = baker->without_rules().search_options(context.selection, job.batch.output);
  // PNG is the form in which `wad` takes a mod back.
  search.takes_mods_apart = output_format(job.batch).name == "png" && !writes_one_file(job.batch) &&
                            !context.selection.cutting.cuts();
  return plan_batch(job.batch, std::move(loaded),
                    {search, make, also_read, palette.engine, {}, options.trim});
}

BoundJob bind_convert_job() { return bind_job<ConvertJob>(); }

}  // namespace palkiln
