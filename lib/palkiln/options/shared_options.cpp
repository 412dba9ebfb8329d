#include "palkiln/options/shared_options.h"

#include <array>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/options/spellings.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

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

std::string spell_ramps(const std::vector<IndexSet>& ramps) {
  std::vector<std::string> parts(ramps.size());
  std::ranges::transform(ramps, parts.begin(), as_one_part);
  return join(parts, ",");
}

}  // namespace

void add_column_major_option(OptionList& list, bool& column_major) {
  list.flag("column-major", column_major, "Store indices column by column, as raycasters draw");
}

void add_tall_patches_option(OptionList& list, bool& tall_patches) {
  list.flag("tall-patches", tall_patches,
            "Allow pictures that only source ports can draw, such as tall Doom patches");
}

void add_table_output(OptionList& list, Path& output, std::string& format) {
  list.output("FILE", output, "The table to write");
  list.choice("format", format, table_format_names(),
              "The format to write, if not the output's extension or raw")
      .is_common = true;
}

void add_map_option(OptionList& list, std::vector<RampPair>& moves) {
  Option& option = list.add("map", moves, moves_syntax(),
                            "Where entries of the old palette are now, as 16-31:64-79,40:none");
  option.set = [&moves, replace = option.set](std::string_view text) {
    std::vector<RampPair> all = moves;
    replace(text);
    append(all, moves);
    moves = all;
  };
  option.repeats = option.holds_old_indices = true;
}

void add_metric_option(OptionList& list, Metric& metric) {
  Option& option =
      list.choice("metric", metric, kMetricNames, "How the distance between colours is measured");
  option.is_common = true;
  option.reach = Option::Reach::kProject;
}

void add_light_options(OptionList& list, ColormapOptions& options) {
  list.add("fade", options.fade, color_syntax(), "The colour of distance, for fog or water")
      .show_default();
  list.add("light", options.light, color_syntax(), "The colour of the light").show_default();
  list.number("light-curve", options.light_curve, 0.1, 10,
              "Light falls off by this power: above 1 sooner, below 1 later")
      .value_name = "EXPONENT";
  list.number("ambient", options.ambient, 0, 1, "The share of light that is left in the dark")
      .value_name = "SHARE";
}

void add_art_option(OptionList& list, std::vector<Path>& art) {
  Option& option = list.inputs(
      "art", art,
      "Solve the colormap for these pictures: the entries that they use, and which of them meet");
  option.value_name = "PICTURES";
  option.is_common = true;
  option.reach = Option::Reach::kLighting;
}

void add_phases_option(OptionList& list, ColormapOptions& options) {
  Option& option =
      list.integer("phases", options.phases, 1, 2,
                   "2 makes two colormaps for alternate pixels, which mix to light without bands");
  option.is_common = true;
  option.reach = Option::Reach::kLighting;
}

void add_shade_target_options(OptionList& list, ColormapOptions& options, int least_shades) {
  list.begin_group("Shading");
  list.integer("shades", options.shades, least_shades, 256,
               "Rows of the colormap, from full light to almost none");

  list.number("hue-shift", options.hue_shift, 0, 180,
              "The most that a shade turns toward the shadow hue, in degrees, even out of its ramp "
              "(default 16, within it)")
      .is_common = true;
  list.number("shadow-hue", options.shadow_hue, 0, 360,
              "The Oklab hue of shadows, in degrees: 29 is red, 110 yellow, 264 blue (default as "
              "the ramps turn)");
  add_light_options(list, options);
}

Syntax<std::vector<IndexSet>> ramps_syntax() { return {"RANGES", parse_ramps, spell_ramps, true}; }

void add_colormap_options(OptionList& list, ColormapOptions& options) {
  add_shade_target_options(list, options, 2);
  list.choice("solver", options.solver, kSolverNames, "How the entries are chosen");
  list.add("ramps", options.ramps, ramps_syntax(),
           "Ramps, as 16-47,48-79; a colour shades only within its own, or to the fade colour");
  list.number("keep-detail", options.keep_detail, 0, 16,
              "How hard the ramp solver works to keep similar colours apart as they darken")
      .value_name = "AMOUNT";
  list.add_each("shade-into", options.shade_into, ramp_pair_syntax(),
                "As the colours of FROM darken they pass into the ramp TO, as 1-15:16-31");
  for (Option* option : list.within(options))
    option->reach = std::max(option->reach, Option::Reach::kLighting);
}

}  // namespace palkiln
