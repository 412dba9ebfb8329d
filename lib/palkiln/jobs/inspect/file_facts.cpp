#include "palkiln/jobs/inspect/file_facts.h"

#include <algorithm>
#include <map>
#include <set>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/analysis/material_use.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/atlas/atlas_json.h"
#include "palkiln/formats/engines/doom_textures.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/engines/wad.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/formats/unread_formats.h"
#include "palkiln/formats/zip.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/archives.h"
#include "palkiln/sources/palette_source.h"
#include "palkiln/sources/picture_file.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

Json to_json(const std::optional<Point>& point) {
  return point ? Json(Json::Array{point->x, point->y}) : Json();
}

FileFacts describe_palette(const PaletteFile& file) {
  return {{{"kind", "palette"},
           {"format", file.format},
           {"color_count", file.colors.size()},
           {"distinct_colors", std::set(file.colors.begin(), file.colors.end()).size()},
           {"transparent", make_palette(file).transparent}},
          file.warnings};
}

FileFacts describe_colormap(const TableFile& file, const Yardstick& yardstick) {
  const Shades shades = fading_rows(file);
  const Colormap& colormap = shades.table;
  IndexSet unshaded = IndexSet::all();
  for (int row = 0; row < colormap.height; ++row) {
    for (int index = 0; index < kPaletteSize; ++index) {
      if (colormap.at(index, row) != index) unshaded.erase(index);
    }
  }
  FileFacts result{{{"kind", "colormap"},
                    {"rows", file.table.height},
                    {"shades", shades.count()},
                    {"phases", shades.phases},
                    {"never_shaded", unshaded.to_string()}}};
  if (const std::optional<Palette>& palette = yardstick.palette) {
    result.facts.emplace_back("fade", to_hex(yardstick.lighting.fade));
    // A colormap's file does not say what shades it aimed at, so it is measured against three
    // likely aims, and the closest is reported.
    ColormapOptions unshifted = yardstick.lighting;
    unshifted.hue_shift = 0;
    std::vector<std::pair<const char*, ColormapQuality>> aims;
    for (const auto& [name, options] : {std::pair{"the plain fade", classic_options(unshifted)},
                                        {"its ramps", unshifted},
                                        {"the usual shades", yardstick.lighting}})
      aims.emplace_back(name, measure_colormap(*palette, shades, options));
    const auto [aim, quality] =
        std::ranges::min(aims, {}, [](const auto& one) { return one.second.mean_de2000; });
    result.facts.emplace_back("aim", aim);
    append(result.facts, to_json(quality));
    result.warnings = find_disagreements(*palette, colormap, yardstick.lighting.light);
  }
  return result;
}

FileFacts describe_wad(const WadReader& wad) {
  std::map<std::string, int> counts;
  for (const WadPicture& picture : list_pictures(wad)) ++counts[picture.folder];
  Json::Array lumps;
  for (const WadReader::Entry& entry : wad.entries())
    lumps.emplace_back(Json::Object{{"name", entry.name}, {"size", entry.size}});
  FileFacts result{{{"kind", "wad"},
                    {"engine", wad.is_quake() ? "quake" : "doom"},
                    {"lump_count", lumps.size()},
                    {"has_palette", wad.find("PLAYPAL") != nullptr}}};
  for (const auto& [folder, count] : counts) result.facts.emplace_back(folder, count);
  if (const WadReader::Entry* patches = wad.find("PNAMES")) {
    Json::Array names;
    for (const WadReader::Entry* list : {wad.find("TEXTURE1"), wad.find("TEXTURE2")}) {
      if (list == nullptr) continue;
      for (const WallTexture& texture :
           decode_textures(wad.read(*list), decode_patch_names(wad.read(*patches))))
        names.emplace_back(texture.name);
    }
    result.facts.emplace_back("texture_names", std::move(names));
  }
  result.facts.emplace_back("lumps", std::move(lumps));
  return result;
}

FileFacts describe_atlas(const OldAtlas& atlas) {
  return {{{"kind", "atlas"},
           {"frames", atlas.layout.placements.size()},
           {"pages", Json::array_of(atlas.images)}}};
}

void describe_indices(const IndexedPicture& picture, const std::optional<Palette>& palette,
                      FileFacts& result) {
  const Texture& texture = picture.texture;
  const auto clear = std::ranges::find(picture.colors, 0, &Rgba8::a);
  std::optional<std::uint8_t> transparent = picture.key;
  if (clear != picture.colors.end()) transparent = clear - picture.colors.begin();
  append(result.facts, {{"origin", to_json(texture.image().origin)},
                        {"transparent", transparent},
                        {"indices_used", used_indices(texture).size()},
                        {"levels", texture.level_count()},
                        {"layers", texture.layer_count()},
                        {"column_major", picture.column_major}});
  if (picture.palette_crc == 0) return;
  result.facts.emplace_back("palette_crc", fmt::format("{:08x}", picture.palette_crc));
  if (!palette) return;
  const bool fits = fits_crc(picture, *palette);
  result.facts.emplace_back("matches_palette", fits);
  if (!fits)
    result.warnings.push_back(
        {Warning::Kind::kMismatch, "it is stale: it was made with another palette"});
}

// Lists a render's materials. With a palette, each lists the ramps that it gets in this frame, the
// most used first.
Json::Array describe_materials(const Picture& picture, const Yardstick& yardstick) {
  MaterialUses uses;
  if (yardstick.baker)
    uses = count_material_uses(reduce_passes(*picture.passes, picture.size(), 128),
                               yardstick.baker->bake(picture).texture.image(), *yardstick.palette,
                               false);
  Json::Array materials;
  for (const Material& material : picture.passes->materials) {
    Json::Object facts = {{"name", material.name},
                          {"color", material.color ? to_hex(*material.color) : "textured"}};
    if (yardstick.baker) facts.emplace_back("ramps", Json::array_of(uses[material.name].ramps()));
    materials.emplace_back(std::move(facts));
  }
  return materials;
}

FileFacts describe_picture(const Picture& picture, const std::string& format,
                           const Yardstick& yardstick) {
  const auto* indexed = std::get_if<IndexedPicture>(&picture.content);
  if (indexed != nullptr && !indexed->colors.empty() && picture.size().width == kPaletteSize) {
    const IndexedImage& image = indexed->texture.image();
    const Bytes table = (indexed->key ? with_key(image, *indexed->key) : image).pixels;
    if (looks_like_colormap(table)) return describe_colormap(decode_colormap(table), yardstick);
  }
  FileFacts result{{{"kind", indexed != nullptr ? "texture" : "picture"},
                    {"format", format},
                    {"width", picture.size().width},
                    {"height", picture.size().height}},
                   picture.warnings};
  if (indexed != nullptr) {
    describe_indices(*indexed, yardstick.palette, result);
  } else {
    const auto& image = std::get<RgbaImage>(picture.content);
    append(result.facts, {{"origin", to_json(image.origin)}, {"has_alpha", image.has_alpha}});
  }
  if (picture.passes)
    result.facts.emplace_back("materials", describe_materials(picture, yardstick));
  return result;
}

}  // namespace

FileFacts examine_file(const Path& path, const ReadOptions& options, const Yardstick& yardstick) {
  if (is_built_in_palette(path)) return describe_palette(read_palette(path));
  if (extension_of(path) == ".wad" && !is_zip(read_file_part(path, 0, 4)))
    return describe_wad(open_wad(path));
  if (is_archive_name(path))
    return {{{"kind", "archive"}, {"pictures", list_members(path).members.size()}}};
  const Bytes bytes = read_picture_bytes(path, options);
  if (bytes.empty()) throw Error("the file is empty");
  const DecodeOptions read{options, 0, path};
  if (read.format.empty() && looks_like_colormap(bytes))
    return describe_colormap(decode_colormap(bytes), yardstick);
  if (extension_of(path) == ".json") return describe_atlas(decode_atlas_json(bytes));
  if (is_wad(bytes) && bytes.size() != 768) return describe_wad(WadReader(bytes));
  if (bytes.size() == kPaletteSize * kPaletteSize && recognize_picture(bytes, read).empty())
    return {{{"kind", "blend table"}}};

  // A raw palette can begin like any picture, so a file that does not decode as a picture is tried
  // as a palette.
  const std::string format = recognize_picture(bytes, read);
  Message trouble;
  try {
    if (!format.empty()) return describe_picture(decode_picture(bytes, read), format, yardstick);
  } catch (const Error& error) {
    trouble = error.message();
  }
  try {
    return describe_palette(decode_palette(bytes, {.path = path}));
  } catch (const Error& error) {
    if (trouble.empty()) trouble = why_unread(bytes, path);
    if (!trouble.empty()) throw Error("{}", trouble);
    throw Error("it is no picture or colormap, nor a palette: {}", error.message());
  }
}

}  // namespace palkiln
