#include "palkiln/jobs/preview/stage.h"

#include <algorithm>
#include <map>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/atlas/sheet.h"
#include "palkiln/bake/baker.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"
#include "palkiln/plan/plan.h"
#include "palkiln/preview/materials.h"

namespace palkiln {
namespace {

struct NamedImage {
  std::string name;
  IndexedImage image;
};

std::vector<NamedImage> bake_all(const std::vector<Path>& paths, const Baker& baker,
                                 std::vector<std::string>& warnings) {
  const InputSet inputs(paths, baker.search_options());
  std::vector<NamedImage> images(inputs.size());
  Product product;
  for_each_picture(inputs, product, [&](std::size_t i, std::vector<std::string>& own_warnings) {
    FromFile<Texture> baked = baker.bake_file(inputs[i]);
    own_warnings = baked.warnings;
    images[i] = {Path(inputs[i].relative).replace_extension().string(),
                 std::move(baked.content.image())};
  });
  if (!product.errors.empty()) throw Error("{}", product.errors[0]);
  std::ranges::move(product.warnings, std::back_inserter(warnings));
  return images;
}

TexFile as_tex(IndexedImage image, const Palette& palette) {
  const IndexSet unused = IndexSet::all() - used_indices(image);
  if (!image.holes.empty()) image = with_key(image, unused.empty() ? 255 : unused.indices().back());
  return TexFile(encode_tex(Texture(std::move(image)), palette));
}

// "cat_walk_d3_0001" is direction 3 of "cat_walk", and so is "TROOA4" of "TROO".
std::pair<std::string, int> actor_and_direction(const std::string& name) {
  const std::string animation = animation_of(name);
  for (const std::string& stem : {animation, name}) {
    const std::size_t mark = stem.rfind("_d");
    const std::optional<int> direction =
        mark == std::string::npos ? std::nullopt : to_int(stem.substr(mark + 2));
    if (direction) return {stem.substr(0, mark), *direction};
  }
  const std::string lump = Path(name).filename().string();
  if (lump.size() == 6 && lump == to_upper(lump) && lump[4] >= 'A' && lump[5] >= '1' &&
      lump[5] <= '8')
    return {lump.substr(0, 4), lump[5] - '1'};
  return {animation.empty() ? name : animation, 0};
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
      files.push_back(as_tex(frame, palette));
    }
  }
  return actor;
}

Scene load_scene(const PreviewOptions& options, const Palette& palette,
                 std::vector<std::string>& warnings) {
  BakeOptions for_tiles = options.bake;
  for_tiles.trim = false;
  for_tiles.outline.reset();
  for_tiles.quantize.wrap = true;
  const Baker baker(palette, for_tiles);
  const auto tiles = [&](const std::vector<Path>& paths,
                         std::initializer_list<Material> otherwise) {
    std::vector<TexFile> files;
    for (const NamedImage& tile : bake_all(paths, baker, warnings)) {
      if (has_holes(tile.image))
        warnings.push_back(tile.name +
                           ": it has holes, and tiles are drawn solid; is it meant for --sprites?");
      files.push_back(as_tex(tile.image, palette));
    }
    for (const Material material : otherwise) {
      if (paths.empty())
        files.push_back(
            as_tex(baker.quantizer().quantize(make_material(material, palette)), palette));
    }
    return files;
  };
  Scene scene{.walls = tiles(options.walls, {Material::kBrick, Material::kStone, Material::kMetal}),
              .floors = tiles(options.floor, {Material::kSand, Material::kStone}),
              .ceilings = tiles(options.ceiling, {Material::kStone}),
              .waters = tiles({}, {Material::kWater})};

  std::map<std::string, std::map<int, std::vector<IndexedImage>>> actors;
  if (!options.sprites.empty()) {
    for (NamedImage& sprite : bake_all(options.sprites, Baker(palette, options.bake), warnings)) {
      const auto [actor, direction] = actor_and_direction(sprite.name);
      actors[actor][direction].push_back(std::move(sprite.image));
    }
  }
  for (auto& [name, directions] : actors)
    scene.actors.push_back(make_actor(std::move(directions), palette));

  const Path& table = options.colormap_file;
  ColormapOptions shading = options.colormap;
  shading.metric = options.bake.quantize.metric;
  scene.colormap =
      table.empty() ? make_colormap(palette, shading) : in_context(table.string(), [&] {
        return fading_rows(decode_colormap(read_file(table, kMaxSmallFileBytes)).table);
      });
  for (const std::string& trouble : find_disagreements(palette, scene.colormap))
    warnings.push_back(table.string() + ": " + trouble);
  return scene;
}

}  // namespace

Stage load_stage(const PreviewOptions& options, const Palette& palette) {
  Stage stage{palette};
  if (options.split) {
    PreviewOptions old = options;
    old.colormap = classic_options(old.colormap);
    old.bake.quantize.metric = Metric::kEuclidean;
    old.colormap_file.clear();
    std::vector<std::string> repeated;
    stage.scenes.push_back(load_scene(old, palette, repeated));
  }
  stage.scenes.push_back(load_scene(options, palette, stage.warnings));
  return stage;
}

std::vector<Path> files_of(const PreviewOptions& options) {
  std::vector<Path> files;
  for (const auto* paths : {&options.walls, &options.floor, &options.ceiling, &options.sprites}) {
    std::ranges::move(InputSet(*paths, {.format = options.bake.read.format}).paths(),
                      std::back_inserter(files));
  }
  for (const Path& path : {options.colormap_file, options.bake.glow}) {
    if (!path.empty()) files.push_back(path);
  }
  return files;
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
  return image;
}

}  // namespace palkiln
