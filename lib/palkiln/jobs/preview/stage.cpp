#include "palkiln/jobs/preview/stage.h"

#include <algorithm>
#include <map>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/plan/plan.h"
#include "palkiln/platform/files.h"
#include "palkiln/report/canvas.h"
#include "palkiln/sources/art_files.h"
#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/recipe_baker.h"

namespace palkiln {
namespace {

// `baker` is a FileBaker or a RecipeBaker.
template <class AnyBaker>
std::vector<SceneImage> bake_all(const std::vector<Path>& paths, const AnyBaker& baker,
                                 const Selection& selection, Warnings& warnings) {
  const InputSet inputs(paths, baker.search_options(selection));
  std::vector<SceneImage> pictures(inputs.size());
  Product product;
  for_each_picture(inputs, product, [&](std::size_t i, Warnings& own_warnings) {
    auto baked = baker.bake(inputs[i]);
    own_warnings = baked.warnings;
    pictures[i] = {Path(inputs[i].relative).replace_extension().string(),
                   std::move(baked.texture.image()), baked.key,
                   inputs[i].part && inputs[i].part->is_later_frame};
  });
  if (!product.errors.empty()) throw Error("{}", product.errors[0].line());
  append(warnings, std::move(product.warnings));
  return pictures;
}

// The recipes among `paths`, or else the paths of pictures. A folder that holds recipes counts as
// recipes only, since the pictures in it are their parts.
std::vector<Path> only_if(bool are_recipes, const std::vector<Path>& paths) {
  std::vector<Path> chosen;
  for (const Path& path : paths) {
    const std::vector<Path> recipes = is_folder(path)        ? recipes_in(path)
                                      : is_recipe_name(path) ? std::vector{path}
                                                             : std::vector<Path>();
    if (are_recipes) append(chosen, recipes);
    if (!are_recipes && recipes.empty()) chosen.push_back(path);
  }
  return chosen;
}

// Bakes the pictures among `paths`, and then the recipes.
std::vector<SceneImage> bake_part(const std::vector<Path>& paths, const ConvertOptions& convert,
                                  const NamedRanges& ranges, const LoadedPalette& loaded,
                                  const Selection& selection, Warnings& warnings) {
  if (paths.empty()) return {};
  const BakeContext context{.history = loaded.history};
  std::vector<SceneImage> pictures = bake_all(
      only_if(false, paths), FileBaker(loaded.palette, convert, context), selection, warnings);
  append(pictures,
         bake_all(only_if(true, paths), RecipeBaker(loaded.palette, convert, {ranges}, context),
                  selection.uncut(), warnings));
  return pictures;
}

// Draws the label in the palette's lightest colour on its darkest, since the view is indexed.
void add_label(IndexedImage& view, Point corner, std::string_view text, const Palette& palette) {
  constexpr int kMargin = 2;
  RgbaImage label = blank_sheet({static_cast<int>(text.size()) * kCharacter.width + 2 * kMargin,
                                 kCharacter.height + kMargin});
  draw_text(label, {kMargin, kMargin}, text, kInk, 1);
  if (4 * label.width > view.width || 4 * label.height > view.height)
    return;  // It would hide the view.
  const Bytes entries = by_lightness(palette, palette.usable());
  const auto ink = generate(label.size(), [&](int x, int y) {
    return label.at(x, y).rgb() == kInk ? entries.back() : entries.front();
  });
  paste(ink, view, corner);
}

void add_colormaps(const PreviewOptions& options, const ArtFiles& art, Stage& stage) {
  const Path& table = options.colormap_file;
  ColormapOptions shading = options.colormap;
  shading.metric = options.convert.metric;
  if (options.split) stage.scenes[0].shades = make_shades(stage.palette, classic_options(shading));
  Shades& ours = stage.scenes.back().shades;
  if (table.empty()) {
    shading.art = art.census(shading.metric);
    ours = make_shades(stage.palette, shading);
    append(stage.warnings, shading_advice(stage.palette, shading));
    return;
  }
  ours = in_context(table.generic_string(), [&] {
    return fading_rows(decode_colormap(read_file(table, kMaxSmallFileBytes)));
  });
  // The file is drawn as it is, so nobody has said what light it was made for.
  append(stage.warnings, about(table.generic_string(),
                               find_disagreements(stage.palette, ours.table, std::nullopt)));
}

}  // namespace

ConvertOptions tile_options(ConvertOptions options) {
  options.outline.reset();
  options.wrap = true;
  return options;
}

Cast load_cast(const PreviewOptions& options, const LoadedPalette& palette,
               const Selection& selection, Warnings& warnings) {
  const NamedRanges& ranges = options.names->defined;
  const auto tiles = [&](const std::vector<Path>& paths) {
    return bake_part(paths, tile_options(options.convert), ranges, palette, selection.uncut(),
                     warnings);
  };
  return {tiles(options.walls), tiles(options.floor), tiles(options.ceiling), tiles(options.water),
          bake_part(options.sprites, options.convert, ranges, palette, selection, warnings)};
}

Stage load_stage(const PreviewOptions& options, const LoadedPalette& palette,
                 const Selection& selection) {
  Stage stage{palette.palette};
  const auto add_scene = [&](Metric metric) {
    PreviewOptions own = options;
    own.convert.metric = metric;
    stage.warnings.clear();  // Each scene gives the same warnings.
    Cast cast = load_cast(own, palette, selection, stage.warnings);
    stage.scenes.push_back(make_scene(
        std::move(cast), Baker(stage.palette, tile_options(own.convert)), stage.warnings));
  };
  if (options.split) add_scene(Metric::kEuclidean);
  add_scene(options.convert.metric);
  add_colormaps(options, ArtFiles(options.art, palette, selection), stage);
  return stage;
}

std::vector<Path> files_of(const PreviewOptions& options, const Palette& palette,
                           const Selection& selection) {
  const FileBaker baker(palette, options.convert);
  std::vector<Path> files;
  for (const auto* paths :
       {&options.walls, &options.floor, &options.ceiling, &options.water, &options.sprites}) {
    for (const Path& recipe :
         InputSet(only_if(true, *paths), {.is_wanted = is_recipe_name}).paths()) {
      files.push_back(recipe);
      append(files, outline_recipe(recipe).files);
    }
    const InputSet inputs(only_if(false, *paths), baker.search_options(selection.uncut()));
    append(files, inputs.paths());
    append(files, baker.masks_for(inputs));
  }
  append(files, ArtFiles(options.art, {palette}, selection).paths());
  if (!options.colormap_file.empty()) files.push_back(options.colormap_file);
  return files;
}

std::vector<Path> further_sources(const PreviewOptions& options) {
  std::vector<Path> sources;
  for (const auto* paths :
       {&options.walls, &options.floor, &options.ceiling, &options.water, &options.sprites})
    append(sources, sources_of_recipes(only_if(true, *paths)));
  return sources;
}

Viewpoint viewpoint_of(const PreviewOptions& options) {
  return {{{options.camera[0], options.camera[1]}, options.camera[2]},
          options.resolution,
          options.view_distance};
}

IndexedImage render(const Stage& stage, const MapStream& map, const Viewpoint& viewpoint) {
  const Size size = viewpoint.resolution;
  IndexedImage image(Size{size.width * static_cast<int>(stage.scenes.size()), size.height});
  for (int i = 0; i < std::ssize(stage.scenes); ++i)
    paste(render(stage.scenes[i], map, viewpoint).image, image, {i * size.width, 0});
  if (stage.scenes.size() == 2) {
    add_label(image, {}, "classic", stage.palette);
    add_label(image, {size.width, 0}, "palkiln", stage.palette);
  }
  return image;
}

}  // namespace palkiln
