#include "palkiln/jobs/preview/cast.h"

#include <algorithm>
#include <map>

#include "palkiln/base/limits.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/keys.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/image/frame_names.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"
#include "palkiln/jobs/preview/materials.h"

namespace palkiln {
namespace {

TexFile as_tex(IndexedImage image, const Palette& palette, KeyWish key) {
  Texture texture(std::move(image));
  key.may_borrow = true;
  apply_key(texture, palette, key, HoleStyle::kNamedKey);
  return TexFile(encode_tex(texture, palette));
}

// An actor's frames stand on their origins. If no frame reaches above its origin, the origins are
// taken for mere corners, and the frames stand on the middle of their bottom edge.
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

// `built_in` lists, separated by spaces, the materials to use if there are no `pictures`.
std::vector<Tiling> make_tilings(std::vector<SceneImage> pictures, std::string_view built_in,
                                 const Baker& baker, Warnings& warnings) {
  const std::vector<std::string_view> materials = split(pictures.empty() ? built_in : "", " ");
  pictures.resize(pictures.size() + materials.size());
  parallel_for(materials.size(),
               [&](std::size_t i) { pictures[i].image = make_material(materials[i], baker); });
  std::vector<Tiling> tilings;
  for (const SceneImage& picture : pictures) {
    if (has_holes(picture.image)) {
      warnings.push_back(
          {Warning::Kind::kAdvice,
           Message::format("it has holes, and tiles are drawn solid; is it meant for {}?",
                           Flag("--sprites")),
           picture.name});
    }
    if (!picture.is_later_frame || tilings.empty()) tilings.emplace_back();
    tilings.back().push_back(as_tex(picture.image, baker.palette(), picture.key));
  }
  return tilings;
}

}  // namespace

Scene make_scene(Cast cast, const Baker& baker, Warnings& warnings) {
  Scene scene{.cycles = baker.palette().cycles};
  scene.walls = make_tilings(std::move(cast.walls), "brick stone metal", baker, warnings);
  scene.floors = make_tilings(std::move(cast.floors), "sand stone", baker, warnings);
  scene.ceilings = make_tilings(std::move(cast.ceilings), "stone", baker, warnings);
  scene.waters = make_tilings(std::move(cast.waters), "water", baker, warnings);

  std::map<std::string, std::map<int, std::vector<IndexedImage>>> actors;
  for (SceneImage& sprite : cast.sprites) {
    const auto [actor, direction] = sequence_of(sprite.name);
    actors[actor][direction].push_back(std::move(sprite.image));
  }
  for (auto& [name, directions] : actors)
    scene.actors.push_back(make_actor(std::move(directions), baker.palette()));
  // The first actor stands nearest to the camera. Actors with more directions go first, since a
  // character shows more than an effect does.
  std::ranges::stable_sort(scene.actors, std::greater(),
                           [](const Actor& actor) { return actor.frames.size(); });
  return scene;
}

}  // namespace palkiln
