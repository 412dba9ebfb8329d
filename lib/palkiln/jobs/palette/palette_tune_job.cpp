
#include <algorithm>
#include <mutex>
#include <numeric>
#include <vector>

#include "palkiln/analysis/alignment.h"
#include "palkiln/analysis/entry_map.h"
#include "palkiln/analysis/palette_check.h"
#include "palkiln/analysis/shade_gaps.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/color/oklab.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/core.h"
#include "palkiln/formats/palettes/ramps_text.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/palette/index_moves.h"
#include "palkiln/jobs/palette/palette_jobs.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/palette/engine_rules.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/platform/files.h"
#include "palkiln/quantize/nearest.h"
#include "palkiln/report/diff_sheet.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// Gives a palette's spare entries the colours that its colormaps lack most.
struct PaletteTuneJob {
  /// The value of `--spare`: entries that may get new colours, besides the free entries or the
  /// twins. A twin is an entry that cannot be told from a lower one.
  struct Spare {
    IndexSet entries;
    bool unused = false;  ///< Also every entry that no picture uses.
  };

  std::vector<Path> inputs;  ///< Pictures. The entries that they use count most.
  PaletteOutput output;
  Path sheet;  ///< If empty, NAME_tune.png beside the output.
  Spare spare;
  PaletteOptions palette;
  /// The light to tune for, unless a project has colormaps of this palette. It has half the usual
  /// hue shift, so that the palette serves colormaps both with and without the shift.
  ColormapOptions shading{.hue_shift = kUsualHueShift / 2};
  ConvertOptions convert;
  /// The job's own options. Any that the user gave override a project's colormap settings.
  OptionList options;
};

namespace {

using Spare = PaletteTuneJob::Spare;

Spare parse_spare(std::string_view text) {
  Spare spare;
  for (const std::string_view part : split(text, ",")) {
    if (trimmed(part) == "unused") {
      spare.unused = true;
    } else {
      spare.entries = spare.entries | IndexSet::parse(part);
    }
  }
  return spare;
}

std::string spell_spare(const Spare& spare) {
  if (!spare.unused) return spare.entries.to_string();
  return spare.entries.empty() ? "unused" : "unused," + spare.entries.to_string();
}

// How many pixels of the pictures each entry gets.
EntryWeights count_pixels(const InputSet& pictures, const FileBaker& baker, Product& product) {
  EntryWeights counts{};
  std::mutex mutex;
  for_each_picture(pictures, product, [&](std::size_t i, Warnings& warnings) {
    const BakedFile baked = baker.bake(pictures[i]);
    warnings = baked.warnings;
    const std::scoped_lock lock(mutex);
    for (const IndexedImage& layer : baked.texture.levels[0]) {
      for (int y = 0; y < layer.height; ++y) {
        for (int x = 0; x < layer.width; ++x) counts[layer.at(x, y)] += layer.is_hole(x, y) ? 0 : 1;
      }
    }
  });
  return counts;
}

// An entry that the pictures do not use still counts a little, for the art that is yet to come.
EntryWeights weights_for(EntryWeights counts, const IndexSet& spare) {
  constexpr double kLeast = 0.05;
  const double mean = std::accumulate(counts.begin(), counts.end(), 0.0) / kPaletteSize;
  if (mean == 0) return even_weights();
  for (int index = 0; index < kPaletteSize; ++index)
    counts[index] = counts[index] / mean + (spare.contains(index) ? 0 : kLeast);
  return counts;
}

// Puts `colors` into the `spare` entries, from light to dark. A colour that is near an entry's old
// colour goes into another entry if it can: the edit would pass for a small adjustment of that
// entry, and indexed art would stay on it. That does not matter for the `artless` entries, which no
// art uses.
Palette with_colors(Palette palette, const IndexSet& spare, std::vector<Srgb8> colors,
                    const IndexSet& artless) {
  std::ranges::stable_sort(colors, std::greater(), [](Srgb8 color) { return to_oklab(color).l; });
  const Bytes indices = spare.indices();
  if (!indices.empty()) palette.colors.resize(std::max(palette.size(), indices.back() + 1));
  const auto is_nudge = [&](std::size_t slot, std::size_t color) {
    return !artless.contains(indices[slot]) &&
           ciede2000(to_cielab(palette[indices[slot]]), to_cielab(colors[color])) < kLargestNudge;
  };
  for (std::size_t i = 0; i < colors.size(); ++i) {
    for (std::size_t other = 0; other < colors.size() && is_nudge(i, i); ++other) {
      if (!is_nudge(i, other) && !is_nudge(other, i)) std::swap(colors[i], colors[other]);
    }
  }
  for (std::size_t i = 0; i < colors.size(); ++i) palette.colors[indices[i]] = colors[i];
  return palette;
}

// Makes a spare ramp of each run of `entries`. The new ramps reuse the names of the old spare
// ramps, in order.
Palette with_spare_ramps(Palette palette, const IndexSet& entries) {
  std::vector<std::string> names;
  std::erase_if(palette.ramps, [&](const Ramp& ramp) {
    if (palette.spare.contains(ramp.first)) names.push_back(ramp.name);
    return palette.spare.contains(ramp.first);
  });
  for (const std::uint8_t index : (palette.spare - entries).indices())
    palette.colors[index] = kBlack;
  std::size_t count = 0;
  for (const IndexSet& run : parse_ranges(entries.to_string())) {
    if (run.empty()) continue;
    for (int number = 1; count == names.size(); ++number) {
      const std::string name = number == 1 ? "shades" : fmt::format("shades{}", number);
      if (std::ranges::count(names, name) + std::ranges::count(palette.ramps, name, &Ramp::name) ==
          0)
        names.push_back(name);
    }
    palette.ramps.push_back({names[count++], run.indices()[0], static_cast<int>(run.size())});
  }
  std::ranges::sort(palette.ramps, {}, &Ramp::first);
  palette.excluded = (palette.excluded - (entries - palette.spare)) | uncovered_entries(palette);
  palette.spare = entries;
  return palette;
}

// The entries of a palette of ramps that no art uses: its spare ramps, and the free entries. If
// `--spare` names some free entries, the others stay free.
IndexSet artless_entries(const PaletteTuneJob& job, const Palette& palette) {
  const IndexSet named = job.spare.entries - palette.usable();
  return (palette.spare & palette.usable()) |
         (named.empty() ? free_entries(palette) - job.palette.exclude : named);
}

// Where the pixels of each recoloured entry go: a twin's to the entry that it duplicated, and any
// other's to the entry that is nearest to the old colour.
EntryMap moves_between(const Palette& before, const Palette& after, const EntryMap& twins,
                       Metric metric) {
  const PaletteScan scan(after, after.usable() - after.spare, metric);
  EntryMap moves;
  for (const std::uint8_t index : (before.usable() - before.spare).indices()) {
    if (before[index] == after[index]) continue;
    moves.follow(index,
                 twins.followed.contains(index) ? twins.to[index] : scan.nearest(before[index]));
  }
  return moves;
}

Bytes draw_sheet(const ColormapOptions& shading, const Palette& before, const Palette& after) {
  const auto shaded = [&](const char* name, const Palette& palette) {
    return ShadedPalette{name, palette, make_shades(palette, shading).table};
  };
  return encode_png(draw_diff_sheet(shaded("before", before), shaded("after", after),
                                    list_changes(before, after, unchanged_map())));
}

// Writes the tuned palette. If both source and output are palettes of ramps, the output is the
// source's text with as few changes as possible, and `palette` gets the colours as that file rounds
// them.
Product write_tuned(Palette& palette, const LoadedPalette& source, const PaletteOutput& output) {
  if (source.format != "ramps" || output_format(output) != "ramps" || !source.file ||
      is_standard_stream(*source.file))
    return write_palette(palette, output);
  const Bytes text = in_context(source.name, [&] {
    return rewrite_ramps(read_file(*source.file, kMaxSmallFileBytes), palette);
  });
  std::ranges::copy(decode_palette(text).colors, palette.colors.begin());
  Product product = write_palette(palette, output);
  product.files[0].bytes = text;
  return product;
}

Product tune(const PaletteTuneJob& job, std::span<const ColormapOptions> colormaps,
             const LoadedPalette& source, const InputSet& pictures, const FileBaker& baker) {
  const Palette& before = baker.baker().palette();
  Product reading;
  const EntryWeights counts = count_pixels(pictures, baker, reading);
  // Which entries the unreadable pictures use is not known.
  if (!reading.errors.empty()) return reading;

  IndexSet spare = job.spare.entries;
  for (const std::uint8_t index : before.usable().indices()) {
    if (job.spare.unused && counts[index] == 0) spare.insert(index);
  }
  // A palette of ramps keeps its twins, since they are part of how a ramp was drawn.
  const EntryMap twins =
      find_twins(before, before.ramps.empty() ? before.usable() - spare : IndexSet());
  const IndexSet artless = artless_entries(job, before);
  spare = spare | twins.followed | artless;

  const GapFilling filling =
      fill_shade_gaps(before, spare, spare.size(), weights_for(counts, spare), colormaps);
  // Entries that art may use are the last to be filled.
  Bytes slots = artless.indices();
  append(slots, (spare - artless).indices());
  IndexSet filled;
  for (std::size_t i = 0; i < filling.colors.size(); ++i) filled.insert(slots[i]);
  Palette after = with_colors(before, filled, filling.colors, artless);
  // A ramp that is given up whole is gone, so that no art takes shades for its new colours.
  IndexSet given_up;
  std::erase_if(after.ramps, [&](const Ramp& ramp) {
    const bool is_given_up = (ramp.entries() - (spare - artless)).empty();
    if (is_given_up) given_up = given_up | ramp.entries();
    return is_given_up;
  });
  if (const IndexSet open = artless | given_up; !open.empty())
    after = with_spare_ramps(after, (filled & open) | (before.spare - artless));
  Product product = write_tuned(after, source, job.output);
  const EntryMap moves = moves_between(before, after, twins, job.shading.metric);
  append(product.warnings, std::move(reading.warnings));
  Json::Array changed;
  const IndexSet taken = moves.followed | (filled & artless);
  for (const std::uint8_t index : taken.indices()) {
    changed.emplace_back(Json::Object{
        {"index", index}, {"old", to_hex(before[index])}, {"new", to_hex(after[index])}});
  }
  append(product.figures, {{"changed", changed},
                           {"de2000_before", Json::rounded(filling.error_before, 3)},
                           {"de2000_after", Json::rounded(filling.error_after, 3)}});
  if (spare.empty()) {
    product.warnings.push_back(
        {Warning::Kind::kAdvice,
         Message::format("the palette has no {}, so nothing changed; "
                         "name entries that it can do without in {}",
                         before.ramps.empty() ? "twins" : "free entries", Flag("--spare"))});
  } else {
    product.notes.push_back(fmt::format(
        "{} got new colours ({}); a shade{} is now ΔE {:.2f} from its nearest entry, and was "
        "{:.2f}",
        taken.size(), taken.empty() ? "none" : taken.to_string(),
        colormaps.size() > 1 ? fmt::format(" of the {} colormaps", colormaps.size()) : "",
        filling.error_after, filling.error_before));
  }
  if (is_doom_family(job.palette.engine) && !taken.empty()) {
    product.warnings.push_back(
        {Warning::Kind::kEngine,
         fmt::format("the game's own art uses these twins and spare entries too ({}), and will "
                     "show specks there unless your mod reindices or remaps all of it",
                     taken.to_string())});
  }
  if (!job.sheet.empty()) {
    product.files.push_back({job.sheet, draw_sheet(colormaps[0], before, after)});
    product.summary += ", with before and after in " + job.sheet.generic_string();
  }
  tell_how_to_remap(product, job.palette, job.output.path, moves);
  return product;
}

// The settings of each of the project's colormaps, overridden by the options that the job was
// given. Colormaps of the output palette count too, since a project may build its colormaps from
// the tuned palette.
std::vector<Settings> lights_for(const PaletteTuneJob& job, const PlanContext& context) {
  std::vector<Settings> lights = context.lights_of(job.palette.palette);
  append(lights, context.lights_of(job.output.path));
  for (Settings& light : lights) {
    std::erase_if(light, [&](const Setting& setting) {
      return setting.name != "solver" && job.options.find(setting.name) == nullptr;
    });
    append(light, job.options.settings());
  }
  return lights;
}

Path sheet_for(const PaletteTuneJob& job) {
  const Path& output = job.output.path;
  if (!job.sheet.empty() || is_standard_stream(output)) return job.sheet;
  return output.parent_path() / (output.stem().string() + "_tune.png");
}

}  // namespace

OptionList options_of(PaletteTuneJob& job) {
  OptionList list;
  list.inputs(job.inputs, "Pictures; the shades of the entries that they use count most");
  add_palette_output(list, job.output);
  list.add("spare", job.spare, Syntax<Spare>{"RANGES|unused", parse_spare, spell_spare, true},
           "Entries to give new colours besides the twins, or the free entries to fill; unused "
           "means those that no picture uses");
  list.input("sheet", job.sheet,
             "The picture of before and after (default NAME_tune.png beside the output)")
      .kind = Option::Kind::kOutput;
  add_palette_options(list, job.palette);
  add_metric_option(list, job.shading.metric);
  add_shade_target_options(list, job.shading, 2);
  add_read_options(list, job.convert);
  list.idle_if(
      "without pictures", [&] { return job.inputs.empty(); }, job.convert);
  return job.options = list;
}

Plan plan(const PaletteTuneJob& job, const PlanContext& context) {
  output_format(job.output);
  check_extension(job.sheet, ".png");
  if (job.spare.unused && job.inputs.empty())
    throw UsageError("{} needs pictures, to see which entries they use", Flag("--spare", "unused"));
  const LoadedPalette loaded = load_palette(job.palette);
  const Palette& palette = loaded.palette;
  IndexSet free = free_entries(palette);
  if (!palette.ramps.empty()) free = free | IndexSet::range(palette.size(), kPaletteSize - 1);
  if (palette.transparent) free.erase(*palette.transparent);
  if (const IndexSet barred =
          job.spare.entries - palette.usable() - (free - palette.fullbright - job.palette.exclude);
      !barred.empty()) {
    throw UsageError(
        "{}: {} is the key, excluded, reserved, fullbright or past the palette's end, so cannot be "
        "a shade",
        Flag("--spare"), barred.to_string());
  }

  PaletteTuneJob own = job;
  own.sheet = sheet_for(job);
  own.convert.metric = job.shading.metric;
  const auto baker = std::make_shared<const FileBaker>(loaded.palette, own.convert,
                                                       BakeContext{.history = loaded.history});
  const InputSet pictures(job.inputs, baker->search_options(context.selection));
  Step step{baker->masks_for(pictures), job.output.path};
  std::vector<ColormapOptions> colormaps;
  for (const Settings& light : lights_for(job, context)) {
    ColormapOptions shading{.metric = job.shading.metric};
    OptionList list;
    add_colormap_options(list, shading);
    list.apply(light);
    step.variant += list.fingerprint({});
    // Fog and coloured light already tint the shades, so such a colormap is tuned without a hue
    // shift, unless its [[colormap]] table asks for one.
    if ((shading.fade != kBlack || shading.light != kWhite) && !shading.shadow_hue)
      shading.hue_shift = shading.hue_shift.value_or(0);
    if (std::ranges::count(colormaps, shading) == 0) colormaps.push_back(shading);
  }
  if (colormaps.empty()) colormaps = {job.shading};
  step.make = [=] { return tune(own, colormaps, loaded, pictures, *baker); };
  if (!own.sheet.empty()) step.also_writes.push_back(own.sheet);
  return single_step(loaded, step, pictures);
}

std::vector<Path> further_outputs(const PaletteTuneJob& job) { return {sheet_for(job)}; }

BoundJob bind_palette_tune_job() { return bind_job<PaletteTuneJob>(); }

}  // namespace palkiln
