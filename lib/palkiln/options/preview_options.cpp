#include "palkiln/options/preview_options.h"

#include <limits>

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/options/shared_options.h"

namespace palkiln {
namespace {

std::array<double, 3> parse_camera(std::string_view text) {
  constexpr double kFarthest = 1e12;
  const auto parts = split(text, ",");
  if (parts.size() != 3)
    throw UsageError("found \"{}\"; expected X,Y,DEGREES, as 0.5,0.5,90", text);
  return {parse_number(parts[0], -kFarthest, kFarthest),
          parse_number(parts[1], -kFarthest, kFarthest), parse_number(parts[2], -3600, 3600)};
}

std::string spell_camera(const std::array<double, 3>& camera) {
  return fmt::format("{},{},{}", camera[0], camera[1], camera[2]);
}

Size parse_resolution(std::string_view text) {
  const Size size = parse_size(text);
  if (size.width > kMaxSide / 2)
    throw UsageError("found \"{}\"; the width can be at most {}", text, kMaxSide / 2);
  return size;
}

}  // namespace

void add_preview_options(OptionList& list, PreviewOptions& options) {
  list.share(options);
  list.begin_group("Scene");
  list.inputs("walls", options.walls,
              "Pictures or TEX files for the walls (default built-in ones)");
  list.inputs("floor", options.floor, "The same for the floor");
  list.inputs("ceiling", options.ceiling, "The same for the ceiling");
  list.inputs("water", options.water, "The same for the pools");
  list.inputs("sprites", options.sprites,
              "Sprites; NAME_d0_0001 and so on are directions and frames of one");
  list.input("colormap", options.colormap_file, "A colormap to use in place of ours");
  list.add("resolution", options.resolution,
           Syntax<Size>{"WxH", parse_resolution, size_syntax().spell}, "The size of the view")
      .show_default();
  list.number("view-distance", options.view_distance, 1, 128, "Tiles to the last shade");
  list.integer("seed", options.seed, 0, std::numeric_limits<int>::max(), "Picks the map");
  list.add("camera", options.camera,
           Syntax<std::array<double, 3>>{"X,Y,DEGREES", parse_camera, spell_camera},
           "Where to stand, in tiles, and look")
      .show_default();
  list.flag("split", options.split, "Show the classic Euclidean result on the left");
  add_palette_options(list, options.palette, PaletteUse::kBaking);
  options.names = list.names();
  add_colormap_options(list, options.colormap);
  add_phases_option(list, options.colormap);
  add_art_option(list, options.art);
  add_metric_option(list, options.convert.metric);
  add_matching_options(list, options.convert);
  add_material_options(list, options.convert);

  for (Option* option : list.within(options.walls, options.sprites, options.split))
    option->is_common = true;

  const ConvertOptions& convert = options.convert;
  list.idle_if(
      Message::format("without {}", Flag("--sprites")), [&] { return options.sprites.empty(); },
      convert.origin, convert.outline);
  list.idle_if(
      Message::format("with {}, which is drawn as it is", Flag("--colormap")),
      [&] { return !options.colormap_file.empty() && !options.split; }, options.colormap,
      options.art);
}

}  // namespace palkiln
