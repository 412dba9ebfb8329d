#include "palkiln/jobs/colormap_job.h"

#include <algorithm>
#include <cmath>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/analysis/shade_gaps.h"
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
#include "palkiln/palette/ramps.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/art_files.h"

namespace palkiln {
namespace {

// Moves the columns and cells of `base` as an edit has moved the entries. Returns the columns that
// cannot follow, because their own entry, or an entry in one of their cells, has no exact
// counterpart in the new palette.
IndexSet follow_edit(Colormap& base, const EarlierPalette& state, const Palette& palette) {
  const EntryMap& map = state.map;
  map.check_settled(IndexSet::all());
  const Colormap old = base;
  IndexSet unknown = IndexSet::all();
  for (const std::uint8_t index : map.followed.indices()) {
    bool is_whole =
        map.place[index] == map.to[index] &&
        state.palette.fullbright.contains(index) == palette.fullbright.contains(map.to[index]);
    for (int row = 0; row < base.height; ++row) {
      is_whole = is_whole && map.followed.contains(old.at(index, row));
      if (unknown.contains(map.to[index])) base.at(map.to[index], row) = map.to[old.at(index, row)];
    }
    if (is_whole) unknown.erase(map.to[index]);
  }
  return unknown;
}

TableFile rebuild_cells(const ColormapJob& job, const LoadedPalette& loaded,
                        const Colormap& rebuilt) {
  const int phases = job.colormap.phases;
  return in_context(job.base.generic_string(), [&] {
    TableFile base = decode_colormap(read_file(job.base, kMaxSmallFileBytes));
    IndexSet stale, added;
    if (const EarlierPalette* state =
            loaded.history ? loaded.history->state_of_file(job.base, IndexSet::all()) : nullptr) {
      stale = follow_edit(base.table, *state, loaded.palette);
      added = stale - state->map.image_of(state->map.followed);
    }
    const Shades shades = fading_rows(base);
    if (shades.phases != phases)
      throw Error("it has {}; give {}", count_of(shades.phases, "phase"),
                  Flag("--phases", shades.phases));
    const bool is_doom = base.table.height == 34 && shades.table.height == rebuilt.height;
    if (base.table.height != rebuilt.height && !is_doom) {
      throw Error("it has {} rows, and the new colormap {}; give {}, or its {}", base.table.height,
                  rebuilt.height, Flag("--shades", base.table.height / phases), Flag("--engine"));
    }
    // The two rows after Doom's shades are effects, which people make by hand.
    const IndexSet columns = job.columns.value_or(IndexSet::all());
    for (int row = 0; row < std::min(base.table.height, rebuilt.height); ++row) {
      const bool is_effect = base.table.height == kDoomShades + 2 &&
                             shades.count() == kDoomShades && row >= kDoomShades;
      const bool is_wanted = job.rows ? row < kPaletteSize && job.rows->contains(row) : !is_effect;
      for (const std::uint8_t index : (is_wanted   ? columns | stale
                                       : is_effect ? added
                                                   : stale)
                                          .indices())
        base.table.at(index, row) = rebuilt.at(index, row);
    }
    if (is_for_another_palette(loaded.palette, fading_rows(base)))
      throw Error("it was made for another palette than {}; leave out {}, and make it anew",
                  loaded.name, Flag("--base"));
    return base;
  });
}

TableFile make_table(const ColormapJob& job, const LoadedPalette& loaded, const ArtFiles& art) {
  ColormapOptions options = job.colormap;
  options.art = art.census(options.metric);
  TableFile file = make_colormap_file(loaded.palette, job.palette.engine, options);
  if (job.base.empty()) return file;
  // Build's file holds the palette and a blend table too, and those must be this palette's.
  TableFile kept = rebuild_cells(job, loaded, file.table);
  if (kept.before.empty() || kept.before == file.before || job.palette.engine != Engine::kBuild)
    return kept;
  file.table = kept.table;
  return file;
}

// Suggests `palette tune` if filling the palette's free entries would help much. That is a warning
// for fog or coloured light. For plain darkness it is only a note, since the ramps were drawn for
// that.
void advise_tuning(const ColormapJob& job, const Palette& palette, Product& product) {
  constexpr double kLeastGain = 1, kLeastPercent = 25;  // The first is in CIEDE2000.
  const IndexSet free = free_entries(palette) - job.palette.exclude;
  if (free.empty()) return;
  const GapFilling guess = estimate_shade_gaps(palette, free.size(), job.colormap);
  if (guess.error_before - guess.error_after < kLeastGain || guess.gain_percent() < kLeastPercent)
    return;
  const std::string text = fmt::format(
      "a shade is about ΔE {:.1f} from its nearest entry; `palkiln palette tune` can fill the free "
      "entries {}, and bring that to about {:.1f}",
      guess.error_before, free.to_string(), guess.error_after);
  if (job.colormap.fade == kBlack && job.colormap.light == kWhite) {
    product.notes.push_back(text);
  } else {
    product.warnings.push_back({Warning::Kind::kAdvice, text, job.output.generic_string()});
  }
}

void check_shades(const ColormapJob& job) {
  const std::optional<Engine> engine = job.palette.engine;
  const int shades = job.colormap.shades;
  if (!engine || engine == Engine::kBuild || shades == 32 ||
      (engine == Engine::kQuake && shades == 64))
    return;
  throw UsageError("{} is {}, and {} needs {}; leave it out", Flag("--shades"), shades,
                   name_of(*engine, kEngineNames), engine == Engine::kQuake ? 64 : 32);
}

}  // namespace

OptionList options_of(ColormapJob& job) {
  OptionList list;
  add_table_output(list, job.output, job.format);
  list.input("base", job.base, "A table to start from; only --columns and --rows are made anew");
  list.add("columns", job.columns, ranges_syntax(), "The columns of --base to make anew");
  list.add("rows", job.rows, Syntax<IndexSet>{"RANGES", IndexSet::parse, &IndexSet::to_string},
           "The rows of --base to make anew (default all but Doom's 32 and 33)");
  add_palette_options(list, job.palette);
  add_metric_option(list, job.colormap.metric);
  add_colormap_options(list, job.colormap);
  add_phases_option(list, job.colormap);
  add_art_option(list, job.art);
  list.share(job.colormap);
  return list;
}

Plan plan(const ColormapJob& job, const PlanContext& context) {
  if (job.base.empty() && (job.columns || job.rows))
    throw UsageError("{} needs {}, the table to start from",
                     job.columns ? Flag("--columns") : Flag("--rows"), Flag("--base"));
  check_shades(job);

  const LoadedPalette loaded = load_palette(job.palette);
  const ArtFiles art(job.art, loaded, context.selection);
  const auto make = [job, loaded, art] {
    const Palette& palette = loaded.palette;
    const TableFile file = make_table(job, loaded, art);
    Product product{
        .files = {{job.output, encode_table(file, palette, job.format, job.output)}},
        .summary =
            fmt::format("wrote {} rows to {}", file.table.height, job.output.generic_string()),
        .figures = {{"output", job.output.generic_string()}, {"rows", file.table.height}}};
    advise_tuning(job, palette, product);
    return product;
  };
  Step step{art.paths(), job.output, make};
  step.shades = [job, loaded, art] {
    return fading_rows(make_table(job, loaded, art), job.palette.engine, job.colormap.phases);
  };
  if (!job.base.empty()) step.inputs.push_back(job.base);
  return single_step(loaded, step).warn(shading_advice(loaded.palette, job.colormap));
}

BoundJob bind_colormap_job() { return bind_job<ColormapJob>(); }

}  // namespace palkiln
