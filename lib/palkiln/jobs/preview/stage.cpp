#include "palkiln/jobs/preview/stage.h"

#include <algorithm>
#include <map>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/keys.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"
#include "palkiln/jobs/preview/materials.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/plan/plan.h"
#include "palkiln/platform/files.h"
#include "palkiln/report/canvas.h"
#include "palkiln/sources/art_files.h"
#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/recipe_baker.h"

namespace palkiln {
namespace {

struct SceneImage {
  std::string name;
  IndexedImage image;
  KeyWish key;
  bool is_later_frame = false;
};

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

TexFile as_tex(IndexedImage image, const Palette& palette, KeyWish key) {
  Texture texture(std::move(image));
  key.may_borrow = true;
  apply_key(texture, palette, key, HoleStyle::kNamedKey);
  return TexFile(encode_tex(texture, palette));
}

// Its frames stand on their origins; if those are only corners, on the middle of their bottom.
Actor make_actor(std::map<int, std::vector<IndexedImage>> directions, const Palette& palette) {
  constexpr double kHeightInTiles = 0.85;
  Point low{kMaxOrigin * 4, kMaxOrigin * 4}, high = Point{} - low;
  for (auto& [direction, frames] : directions) {
    for (IndexedImage& frame : frames) {
      frame = reframe(frame, trimmed_area(frame));
      const Point corner = Point{} - frame.origin.value_or(Point{});
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x + frame.width), std::max(high.y, corner.y + frame.height)};
    }
  }
  const Point feet = low.y < 0 ? Point{} : Point{(low.x + high.x) / 2, high.y};
  Actor actor{.pixels_per_tile = (high.y - low.y) / kHeightInTiles};
  for (auto& [direction, frames] : directions) {
    auto& files = actor.frames.emplace_back();
    for (IndexedImage& frame : frames) {
      frame.origin = frame.origin.value_or(Point{}) + feet;
      files.push_back(as_tex(frame, palette, {}));
    }
  }
  return actor;
}

// A folder that holds recipes stands for those, as its pictures are their parts.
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

void add_tiles(PreviewOptions options, const BakeContext& context, const Selection& selection,
               Stage& stage) {
  options.convert.outline.reset();
  options.convert.wrap = true;
  const FileBaker files(stage.palette, options.convert, context);
  const RecipeBaker recipes(stage.palette, options.convert, {options.names->defined}, context);
  const auto add = [&](std::vector<Tiling> Scene::*tiles, const std::vector<Path>& paths,
                       std::string_view otherwise) {
    std::vector<SceneImage> pictures =
        bake_all(only_if(false, paths), files, selection, stage.warnings);
    append(pictures, bake_all(only_if(true, paths), recipes, selection, stage.warnings));
    for (const std::string_view material : split(paths.empty() ? otherwise : "", " "))
      pictures.push_back({{}, make_material(material, files.baker())});
    for (const SceneImage& picture : pictures) {
      if (has_holes(picture.image)) {
        stage.warnings.push_back(
            {Warning::Kind::kAdvice,
             "it has holes, and tiles are drawn solid; is it meant for --sprites?", picture.name});
      }
      std::vector<Tiling>& tilings = stage.scenes.back().*tiles;
      if (!picture.is_later_frame || tilings.empty()) tilings.emplace_back();
      tilings.back().push_back(as_tex(picture.image, stage.palette, picture.key));
    }
  };
  add(&Scene::walls, options.walls, "brick stone metal");
  add(&Scene::floors, options.floor, "sand stone");
  add(&Scene::ceilings, options.ceiling, "stone");
  add(&Scene::waters, options.water, "water");
}

void add_actors(const PreviewOptions& options, const BakeContext& context,
                const Selection& selection, Stage& stage) {
  const FileBaker files(stage.palette, options.convert, context);
  std::map<std::string, std::map<int, std::vector<IndexedImage>>> actors;
  const RecipeBaker recipes(stage.palette, options.convert, {options.names->defined}, context);
  std::vector<SceneImage> sprites =
      bake_all(only_if(false, options.sprites), files, selection, stage.warnings);
  append(sprites,
         bake_all(only_if(true, options.sprites), recipes, selection.uncut(), stage.warnings));
  for (SceneImage& sprite : sprites) {
    const auto [actor, direction] = sequence_of(sprite.name);
    actors[actor][direction].push_back(std::move(sprite.image));
  }
  for (auto& [name, directions] : actors)
    stage.scenes.back().actors.push_back(make_actor(std::move(directions), stage.palette));
}

// In the palette's lightest colour on its darkest, since the view is indexed.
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
  append(stage.warnings, about(table.generic_string(),
                               find_disagreements(stage.palette, ours.table, shading.light)));
}

}  // namespace

Stage load_stage(const PreviewOptions& options, const LoadedPalette& palette,
                 const Selection& selection) {
  Stage stage{palette.palette};
  const BakeContext context{.history = palette.history};
  const auto add_scene = [&](Metric metric) {
    PreviewOptions own = options;
    own.convert.metric = metric;
    stage.scenes.push_back({.cycles = stage.palette.cycles});
    stage.warnings.clear();  // Each scene has the same ones.
    add_tiles(own, context, selection.uncut(), stage);
    add_actors(own, context, selection, stage);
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
