
#include <algorithm>
#include <vector>

#include "palkiln/analysis/alignment.h"
#include "palkiln/analysis/entry_map.h"
#include "palkiln/bake/prepare.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/jobs/batch.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {

/// Carries indexed pictures from one palette to another.
struct PaletteRemapJob {
  BatchOptions batch;
  Path from;
  PaletteOptions palette;  ///< The new palette. Every field but the file also applies to `from`.
  ConvertOptions convert;
};

namespace {

bool was_made_with(const IndexedPicture& picture, const Palette& palette) {
  return fits_crc(picture, palette) &&
         (picture.colors.empty() ||
          std::ranges::all_of(used_indices(picture.texture).indices(), [&](std::uint8_t index) {
            return picture.colors[index].a == 0 || picture.colors[index].rgb() == palette[index];
          }));
}

// Makes holes of the pixels that are clear in the picture's own palette. Clearing `marks_holes`
// lets the old palette's transparent index count as a hole too.
void cut_table_holes(IndexedPicture& picture) {
  IndexSet clear;
  for (std::size_t i = 0; i < picture.colors.size(); ++i) {
    if (Keying().is_hole(picture.colors[i])) clear.insert(i);
  }
  cut_holes(picture.texture.image(), clear);
  picture.marks_holes = false;
}

// The state of the palette that a picture was made with: `given`, unless the picture shows
// otherwise.
EarlierPalette state_of(const IndexedPicture& picture, const EarlierPalette& given,
                        const Palette& after) {
  if (was_made_with(picture, given.palette)) return given;
  if (!picture.colors.empty()) return PaletteHistory(after).state_of(picture.colors);
  if (fits_crc(picture, after)) return {after, unchanged_map()};
  throw Error("it was made with neither palette; give {} the one that it was made with",
              Flag("--from"));
}

Converted remap_file(const Input& input, const PaletteRemapJob& job, const EarlierPalette& given,
                     const Palette& after, const Quantizer& quantizer) {
  PictureFile file = load_picture(input, as_stored(read_options(job.convert)));
  Warnings& warnings = file.picture.warnings;
  IndexedPicture* indexed = file.picture.indexed();
  if (indexed == nullptr)
    throw PlacedError<Error>(input.name(), "it has no indices to remap; use `palkiln convert`");
  if (!indexed->colors.empty()) cut_table_holes(*indexed);
  in_context(input.name(), [&] {
    const auto [before, edit] = state_of(*indexed, given, after);
    cut_implied_holes(*indexed, before);
    if (!job.convert.keep_colors) edit.check_settled(used_indices(indexed->texture));
    const EntryMap map = fit_to(edit, before, after, job.convert.keep_colors);
    append(warnings, about(input.name(), warn_of_lost_entries(indexed->texture, map.lost)));
    look_up(indexed->texture, table_of(map, colors_of(before), quantizer));
  });
  return {std::move(indexed->texture),
          {after.transparent, after.size() == kPaletteSize, job.convert.metric},
          warnings,
          file.memory,
          indexed->column_major};
}

}  // namespace

OptionList options_of(PaletteRemapJob& job) {
  OptionList list;
  add_batch_options(list, job.batch);
  list.palette("from", job.from, "The palette that the pictures were made with").is_required = true;
  add_following_options(list, job.convert);
  add_palette_options(list, job.palette);
  add_metric_option(list, job.convert.metric);
  add_format_options(list, job.convert);
  return list;
}

Plan plan(const PaletteRemapJob& job, const PlanContext& context) {
  LoadedPalette after = load_palette(with_implied_engine(job.palette, job.batch));
  std::vector<Path> also_read;
  const LoadedPalette before = load_second_palette(job.palette, job.from, after, also_read);
  check_options(job.convert);
  for (const RampPair& move : job.convert.map) {
    if (const IndexSet past = move.to - IndexSet::range(0, after.palette.size() - 1); !past.empty())
      throw UsageError("{}: {} has no entry {}", Flag("--map"), after.name, past.to_string());
  }
  EarlierPalette given{before.palette, job.convert.keep_indices
                                           ? unchanged_map()
                                           : align_if_related(before.palette, after.palette)};
  given.map.overrule(job.convert.map);
  const auto quantizer = std::make_shared<const Quantizer>(
      after.palette, QuantizeOptions{.metric = job.convert.metric});
  const auto make = [job, given, palette = after.palette, quantizer](const Input& input) {
    return remap_file(input, job, given, palette, *quantizer);
  };
  return plan_batch(job.batch, after,
                    {{read_options(job.convert), job.batch.output, context.selection},
                     make,
                     [also_read](const Input&) { return also_read; },
                     job.palette.engine});
}

BoundJob bind_palette_remap_job() { return bind_job<PaletteRemapJob>(); }

}  // namespace palkiln
