#include "palkiln/formats/atlas/atlas_json.h"

#include "palkiln/base/context.h"
#include "palkiln/base/json.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/text_file.h"

namespace palkiln {
namespace {

constexpr int kVersion = 1;

Json::Object to_json(Size size) { return {{"w", size.width}, {"h", size.height}}; }
Json::Object to_json(Rect r) { return {{"x", r.x}, {"y", r.y}, {"w", r.width}, {"h", r.height}}; }
Json::Object share_of(Point point, Size whole) {
  return {{"x", 1.0 * point.x / whole.width}, {"y", 1.0 * point.y / whole.height}};
}

Json::Object describe_frame(const Sheet& sheet, std::size_t i) {
  const Sprite& sprite = sheet.sprites[i];
  const Placement& placement = sheet.layout.placements[i];
  const Size page = sheet.layout.pages[placement.page];
  Json::Object frame = {
      {"frame",
       to_json(Rect{placement.frame.x, placement.frame.y, sprite.kept.width, sprite.kept.height})},
      {"rotated", placement.is_rotated},
      {"trimmed", sprite.kept.size() != sprite.source_size},
      {"spriteSourceSize", to_json(sprite.kept)},
      {"sourceSize", to_json(sprite.source_size)},

      {"uvOffset", share_of(placement.frame.corner(), page)},
      {"uvScale", share_of({placement.frame.width, placement.frame.height}, page)}};
  // Only a sprite with an origin gets an anchor, since in Phaser any anchor overrides the origin
  // that the game sets.
  if (sprite.origin) frame.emplace_back("anchor", share_of(*sprite.origin, sprite.source_size));
  if (sheet.is_array) frame.emplace_back("layer", i);
  if (sprite.timing.milliseconds != 0) frame.emplace_back("duration", sprite.timing.milliseconds);
  return frame;
}

// PixiJS finds an animation's frames only on the page that lists it.
Json::Object animations_on(const Sheet& sheet, int page) {
  Json::Object animations;
  for (const auto& [name, members] : find_animations(sheet.sprites)) {
    Json::Array frames;
    for (const std::size_t i : members) {
      if (sheet.layout.placements[i].page == page) frames.emplace_back(sheet.sprites[i].name);
    }
    if (frames.size() == members.size()) animations.emplace_back(name, std::move(frames));
  }
  return animations;
}

// For Phaser's `load.animation`. Phaser knows the atlas by a key, which we take to be the file's
// name.
Json::Array describe_anims(const Sheet& sheet, const Path& atlas) {
  Json::Array anims;
  for (const auto& [name, members] : find_animations(sheet.sprites)) {
    Json::Array frames;
    for (const std::size_t i : members) {
      Json::Object frame = {{"key", atlas.stem().string()}, {"frame", sheet.sprites[i].name}};
      if (const int time = sheet.sprites[i].timing.milliseconds; time != 0)
        frame.emplace_back("duration", time);
      frames.emplace_back(std::move(frame));
    }
    // The frames of a ping-pong go there and back, which its file counts as two plays.
    const FrameTiming& timing = sheet.sprites[members[0]].timing;
    const int plays =
        timing.playback >= Playback::kPingPong ? (timing.plays + 1) / 2 : timing.plays;
    anims.emplace_back(Json::Object{
        {"key", name}, {"type", "frame"}, {"repeat", plays - 1}, {"frames", std::move(frames)}});
  }
  return anims;
}

Json::Object describe_image(const Sheet& sheet, std::size_t page, const Path& atlas,
                            const AtlasImages& images) {
  return {{"image", page_path(atlas, page, images.extension).filename().string()},
          {"format", images.is_rgba ? "RGBA8888" : "I8"},
          {"size", to_json(sheet.layout.pages[page])},
          {"scale", 1}};
}

// Phaser's form for several pages.
Json::Array describe_textures(const Sheet& sheet, const Path& atlas, const AtlasImages& images) {
  std::vector<Json::Array> frames(sheet.layout.pages.size());
  for (std::size_t i = 0; i < sheet.sprites.size(); ++i) {
    Json::Object frame = describe_frame(sheet, i);
    frame.emplace(frame.begin(), "filename", sheet.sprites[i].name);
    frames[sheet.layout.placements[i].page].emplace_back(std::move(frame));
  }
  Json::Array textures;
  for (std::size_t page = 0; page < frames.size(); ++page) {
    Json::Object texture = describe_image(sheet, page, atlas, images);
    texture.emplace_back("frames", std::move(frames[page]));
    textures.emplace_back(std::move(texture));
  }
  return textures;
}

Size read_size(const Json& size) {
  check_picture_size(size["w"].integer(), size["h"].integer());
  return {size["w"].integer(), size["h"].integer()};
}

void read_frame(const std::string& name, const Json& entry, OldLayout& layout) {
  in_context("frame " + excerpt(name), [&] {
    const bool is_rotated = entry["rotated"].boolean();
    const Size size = is_rotated ? turned(read_size(entry["frame"])) : read_size(entry["frame"]);
    const Rect frame{entry["frame"]["x"].integer(), entry["frame"]["y"].integer(), size.width,
                     size.height};
    const Size page = layout.pages.back();
    if (frame.x < 0 || frame.y < 0 || frame.x > page.width - size.width ||
        frame.y > page.height - size.height)
      throw Error("it lies outside its page");
    layout.placements[name] = {static_cast<int>(layout.pages.size()) - 1, frame, is_rotated};
  });
}

}  // namespace

Path page_path(const Path& atlas, std::size_t page, std::string_view extension) {
  return atlas.parent_path() / fmt::format("{}{}{}", atlas.stem().string(),
                                           page == 0 ? "" : fmt::format("-{}", page), extension);
}

Bytes encode_atlas_json(const Sheet& sheet, std::size_t page, const Path& atlas,
                        const AtlasImages& images) {
  Json::Object frames;
  for (std::size_t i = 0; i < sheet.sprites.size(); ++i) {
    if (std::cmp_equal(sheet.layout.placements[i].page, page))
      frames.emplace_back(sheet.sprites[i].name, describe_frame(sheet, i));
  }
  Json::Object meta = describe_image(sheet, page, atlas, images);
  meta.insert(meta.begin(), {{"app", "palkiln"}, {"version", std::to_string(kVersion)}});
  meta.emplace_back("levels", images.levels);
  if (sheet.is_array) meta.emplace_back("layers", sheet.sprites.size());
  Json::Array related;
  for (std::size_t other = 0; other < sheet.layout.pages.size(); ++other) {
    if (other != page)
      related.emplace_back(
          (other == 0 ? atlas : page_path(atlas, other, ".json")).filename().string());
  }
  if (!related.empty()) meta.emplace_back("related_multi_packs", related);

  Json::Object document = {{"frames", std::move(frames)},
                           {"animations", animations_on(sheet, static_cast<int>(page))}};
  if (Json::Array anims = page == 0 ? describe_anims(sheet, atlas) : Json::Array(); !anims.empty())
    document.emplace_back("anims", std::move(anims));
  if (page == 0 && !related.empty())
    document.emplace_back("textures", describe_textures(sheet, atlas, images));
  document.emplace_back("meta", std::move(meta));
  return to_bytes(Json(std::move(document)).dump(1) + '\n');
}

OldAtlas decode_atlas_json(ByteView bytes) {
  const Json document = Json::parse(decode_text(bytes));
  const Json& meta = document["meta"];
  if (meta.is_null()) throw Error("it has no \"meta\"; expected an atlas");
  OldAtlas old;
  // Other programs write this format too, with versions of their own.
  if (meta["app"].dump() == "\"palkiln\"" && meta["version"].text() != std::to_string(kVersion)) {
    throw Error("it is version {} of the format, and this palkiln reads version {}",
                excerpt(meta["version"].text()), kVersion);
  }

  const auto add_page = [&](const Json& image) {
    old.layout.pages.push_back(
        in_context("a page's size", [&] { return read_size(image["size"]); }));
    old.images.push_back(image["image"].text());
  };
  if (document["textures"].is_null()) {
    add_page(meta);
    for (const auto& [name, entry] : document["frames"].object())
      read_frame(name, entry, old.layout);
    return old;
  }
  for (const Json& texture : document["textures"].array()) {
    add_page(texture);
    for (const Json& entry : texture["frames"].array())
      read_frame(entry["filename"].text(), entry, old.layout);
  }
  return old;
}

}  // namespace palkiln
