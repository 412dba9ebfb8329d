
#include <algorithm>
#include <vector>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/analysis/palette_diff.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/jobs/batch.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/palette/index_moves.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {

/// Carries indexed pictures from one palette to another.
struct PaletteRemapJob {
  BatchOptions batch;
  Path from;
  std::vector<std::vector<IndexMove>> map;  ///< Each `--map`. They overrule the colours.
  PaletteOptions palette;                   ///< The new one. All but its file holds for both.
  ConvertOptions convert;
};

namespace {

bool was_made_with(const IndexedPicture& picture, const Palette& palette) {
  if (picture.colors.empty()) return check_fresh(picture, palette).empty();
  return std::ranges::all_of(used_indices(picture.texture).indices(), [&](std::uint8_t index) {
    return picture.colors[index].a == 0 || picture.colors[index].rgb() == palette[index];
  });
}

// A colour table marks holes by its alpha, and the palette's transparent index is one all the same.
void cut_table_holes(IndexedPicture& picture) {
  IndexSet clear;
  for (std::size_t i = 0; i < picture.colors.size(); ++i) {
    if (Keying().is_hole(picture.colors[i])) clear.insert(i);
  }
  cut_holes(picture.texture.image(), clear);
  picture.marks_holes = false;
}

Converted remap_file(const Input& input, const PaletteRemapJob& job, const LoadedPalette& before,
                     const Palette& after, const IndexTable& table, const IndexSet& lost) {
  PictureFile file = load_picture(input, {read_options(job.convert)});
  Warnings& warnings = file.picture.warnings;
  IndexedPicture* indexed = file.picture.indexed();
  if (indexed == nullptr)
    throw PlacedError<Error>(input.name(), "it has no indices to remap; use `palkiln convert`");
  if (!was_made_with(*indexed, before.palette)) {
    warnings.push_back(
        {Warning::Kind::kMismatch,
         fmt::format("it was not made with {}; is that the right --from?", before.name),
         input.name()});
  }
  if (!indexed->colors.empty()) cut_table_holes(*indexed);
  cut_implied_holes(*indexed, before.palette);
  append(warnings, about(input.name(), warn_of_lost_entries(indexed->texture, lost)));
  look_up(indexed->texture, table);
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
  list.add_each("map", job.map, moves_syntax(), "Entries to map by hand, as 4-6:11-13,20:7");
  add_keep_indices_option(list, job.convert);
  add_palette_options(list, job.palette);
  add_metric_option(list, job.convert.metric);
  add_format_options(list, job.convert);
  return list;
}

Plan plan(const PaletteRemapJob& job, const PlanContext& context) {
  LoadedPalette after = load_palette(with_implied_engine(job.palette, job.batch));
  std::vector<Path> also_read;
  const LoadedPalette before = load_second_palette(job.palette, job.from, after, also_read);
  EntryMap map =
      job.convert.keep_indices ? unchanged_map() : follow_edit(before.palette, after.palette);
  for (const std::vector<IndexMove>& moves : job.map) {
    for (const auto [from, to] : moves) {
      if (to >= after.palette.size()) throw UsageError("--map: {} has no entry {}", after.name, to);
      map.follow(from, to);
    }
  }
  const IndexTable table = table_of(map, colors_of(before.palette),
                                    Quantizer(after.palette, {.metric = job.convert.metric}));
  const auto make = [job, before, palette = after.palette, table,
                     lost = map.lost](const Input& input) {
    return remap_file(input, job, before, palette, table, lost);
  };
  return plan_batch(job.batch, after,
                    {{read_options(job.convert), job.batch.output, context.selection},
                     make,
                     [also_read](const Input&) { return also_read; },
                     job.palette.engine});
}

BoundJob bind_palette_remap_job() { return bind_job<PaletteRemapJob>(); }

}  // namespace palkiln
