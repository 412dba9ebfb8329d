#include "palkiln/options/shared_options.h"

#include <array>

#include "palkiln/base/error.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/options/spellings.h"

namespace palkiln {
namespace {

Transparency parse_transparency(std::string_view text) {
  if (text == "auto" || text == "none") return {.automatic = text == "auto"};
  const std::optional<int> index = to_int(text);
  if (!index || *index < 0 || *index >= kPaletteSize) {
    throw UsageError("found \"{}\"; expected auto, none or an index from 0 to 255", text);
  }
  return {.automatic = false, .index = *index};
}

int parse_bits(std::string_view text) {
  return parse_choice(text, std::array<std::string, 2>{"6", "8"}) == 0 ? 6 : 8;
}

std::vector<IndexSet> parse_ramps(std::string_view text) {
  std::vector<IndexSet> ramps = parse_ranges(text);
  IndexSet taken;
  for (const IndexSet& ramp : ramps) {
    if (!(ramp & taken).empty())
      throw UsageError("{} would be in two ramps", (ramp & taken).to_string());
    taken = taken | ramp;
  }
  return ramps;
}

}  // namespace

void add_palette_options(OptionList& list, PaletteOptions& options) {
  list.begin_group("Palette");
  Option& palette =
      list.palette("palette", options.palette, "A palette file, or the built-in desert or vga");
  palette.letter = 'p';
  palette.environment = "PALKILN_PALETTE";
  add_palette_rules(list, options);
}

void add_palette_rules(OptionList& list, PaletteOptions& options) {
  list.begin_group("Palette");
  list.parsed("palette-bits", "6|8", options.read.bits, parse_bits,
              "A raw palette's depth (default 6 if no value is above 63)")
      .kind = Option::Kind::kInteger;
  list.integer("palette-number", options.read.number, 0, 255, "Which of a PLAYPAL's palettes");
  list.choice("engine", options.engine, kEngineNames,
              "Follow this engine's reserved indices and table layouts");
  list.parsed("transparent", "auto|none|N", options.transparent, parse_transparency,
              "The index that stands for a hole")
      .default_value = "auto";
  list.parsed("exclude", "RANGES", options.exclude, IndexSet::parse,
              "Entries never to choose, as 7,224-255");
  list.parsed("fullbright", "RANGES", options.fullbright, IndexSet::parse,
              "Entries that glow: never shaded, and never chosen for an ordinary pixel or shade");
}

void add_column_major_option(OptionList& list, bool& column_major) {
  list.flag("column-major", column_major, "Store indices column by column, as raycasters draw");
}

void add_tall_patches_option(OptionList& list, bool& tall_patches) {
  list.flag("tall-patches", tall_patches,
            "Allow Doom patches of sizes that only source ports can draw");
}

void add_table_output(OptionList& list, Path& output, std::string& format) {
  list.output("FILE", output, "The table to write");
  list.choice("format", format, table_format_names(),
              "The format to write, if not the output's extension or raw");
}

void add_metric_option(OptionList& list, Metric& metric) {
  list.choice("metric", metric, kMetricNames, "How the distance between colours is measured");
}

void add_fade_option(OptionList& list, Srgb8& fade) {
  list.parsed("fade", "RRGGBB", fade, parse_color, "The colour of distance, for fog or water")
      .default_value = to_hex(fade);
}

void add_shade_target_options(OptionList& list, ColormapOptions& options, int least_shades) {
  list.begin_group("Shading");
  list.integer("shades", options.shades, least_shades, 256,
               "Rows of the colormap, from full light to almost none");

  list.number("hue-shift", options.hue_shift, 0, 180,
              "The most that a shade turns toward the shadow hue, in degrees; 0 for none");
  list.number("shadow-hue", options.shadow_hue, 0, 360,
              "The Oklab hue of shadows, in degrees: 29 is red, 110 yellow, 264 blue");
  add_fade_option(list, options.fade);
}

void add_colormap_options(OptionList& list, ColormapOptions& options) {
  add_shade_target_options(list, options, 2);
  list.choice("solver", options.solver, kSolverNames, "How the entries are chosen");
  list.parsed("ramps", "RANGES", options.ramps, parse_ramps,
              "Ramps, as 16-47,48-79; a colour shades only within its own, or to the fade colour");
}

}  // namespace palkiln
