
#include <algorithm>

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/text.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/core.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/palette/index_moves.h"
#include "palkiln/options/options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/plan/plan.h"
#include "palkiln/report/diff_sheet.h"

namespace palkiln {

/// What an edit did to a palette and its colormap.
struct PaletteDiffJob {
  Path before;
  PaletteOptions after;  ///< Every field but the file also applies to `before`.
  Path output;           ///< A picture, if not empty.
  ColormapOptions colormap;
};

namespace {

// As "moss[2] (26)", or only "26" where no ramp names the entries.
std::string label_of(const Palette& palette, const IndexSet& entries) {
  const std::string names = name_entries(palette, entries), numbers = entries.to_string();
  if (const auto parts = split(names, ",");
      parts.size() > 3 && numbers.find(',') == std::string::npos)
    return fmt::format("{} to {} ({})", parts.front(), parts.back(), numbers);
  return names == numbers ? numbers : fmt::format("{} ({})", names, numbers);
}

std::string describe_moves(const EntryMap& moves, const Palette& before, const Palette& after) {
  std::string text;
  for (const auto& [from, to] : runs_of(moves)) {
    text += from.size() == 1
                ? fmt::format("moved   {:>3}: {} is now {}\n", label_of(before, from),
                              to_hex(after[to.indices()[0]]), to.to_string())
                : fmt::format("moved   {} are now {}\n", label_of(before, from), to.to_string());
  }
  return text;
}

Product describe(const PaletteDiffJob& job, const ShadedPalette& before,
                 const ShadedPalette& after) {
  const EntryMap map = align_saves(before.palette, after.palette);
  const EntryChanges diff = list_changes(before.palette, after.palette, map);
  Product product;
  Json::Array changed, moved;
  for (const std::uint8_t index : diff.changed.indices()) {
    const Srgb8 was = before.palette[index];
    const Srgb8 is = after.palette[index];
    const double de2000 = ciede2000(to_cielab(was), to_cielab(is));
    changed.emplace_back(Json::Object{{"index", index},
                                      {"old", to_hex(was)},
                                      {"new", to_hex(is)},
                                      {"de2000", Json::rounded(de2000, 2)}});
    product.text += fmt::format("changed {:>3}: {} to {}, ΔE {:.1f}\n",
                                label_of(after.palette, IndexSet::range(index, index)), to_hex(was),
                                to_hex(is), de2000);
  }
  for (const std::uint8_t from : diff.moved.followed.indices()) {
    const std::uint8_t to = diff.moved.to[from];
    moved.emplace_back(
        Json::Object{{"from", from}, {"to", to}, {"color", to_hex(after.palette[to])}});
  }
  product.text += describe_moves(diff.moved, before.palette, after.palette);
  if (!diff.added.empty())
    product.text += fmt::format("added   {}\n", label_of(after.palette, diff.added));
  if (!diff.removed.empty())
    product.text += fmt::format("removed {}\n", label_of(before.palette, diff.removed));

  if (const std::string edit = describe_edit(before.palette, after.palette, map);
      !edit.empty() && map.doubts.empty())
    product.text += fmt::format("for indexed art: {}\n", edit);

  int cells = 0;
  IndexSet columns;
  for (int row = 0; row < after.colormap.height; ++row) {
    for (int index = 0; index < kPaletteSize; ++index) {
      if (!cell_differs(before, after, index, row)) continue;
      ++cells;
      columns.insert(index);
    }
  }
  if (cells > 0)
    product.text += fmt::format("colormap: {} in columns {}\n", count_of(cells, "cell"),
                                name_entries(after.palette, columns));
  product.summary = fmt::format(
      "{} changed, {} moved, {} added, {} removed, {} of the colormap affected", changed.size(),
      moved.size(), diff.added.size(), diff.removed.size(), count_of(cells, "cell"));
  product.figures = {{"changed", changed},
                     {"moved", moved},
                     {"added", Json::array_of(diff.added.indices())},
                     {"removed", Json::array_of(diff.removed.indices())},
                     {"colormap_cells", cells},
                     {"colormap_columns", Json::array_of(columns.indices())}};
  if (!job.output.empty())
    product.files = {{job.output, encode_png(draw_diff_sheet(before, after, diff))}};
  return product;
}

}  // namespace

OptionList options_of(PaletteDiffJob& job) {
  OptionList list;
  for (Option* option : {&list.palette("old", job.before, "The palette before"),
                         &list.palette("new", job.after.palette, "The palette after")}) {
    option->is_positional = option->is_required = true;
    option->value_name = to_upper(option->name);
  }
  list.output("FILE", job.output, "A picture of the differences, as .png").is_required = false;
  add_palette_rules(list, job.after);
  add_metric_option(list, job.colormap.metric);
  add_colormap_options(list, job.colormap);
  return list;
}

Plan plan(const PaletteDiffJob& job) {
  check_extension(job.output, ".png");
  LoadedPalette after = load_palette(job.after);
  Step step{.output = job.output, .variant = after.caption()};
  const LoadedPalette before = load_second_palette(job.after, job.before, after, step.inputs);
  step.make = [=] {
    const auto shaded = [&](const LoadedPalette& side) {
      return ShadedPalette{Path(side.name).filename().string(), side.palette,
                           make_shades(side.palette, job.colormap).table};
    };
    return describe(job, shaded(before), shaded(after));
  };
  return single_step(after, step);
}

BoundJob bind_palette_diff_job() { return bind_job<PaletteDiffJob>(); }

}  // namespace palkiln
