// Palettes in JSON.
//   Lospec      {"colors": ["rrggbb", ...]}, where a colour is spelled as in a text palette.
//   Pixelorama  {"colors": [{"color": "(r, g, b, a)", "index": N}, ...]}, with channels up to 1.
//   Procreate   a zip with Swatches.json: {"swatches": [{"hue", "saturation", "brightness"}, ...]},
//               perhaps in a list. An empty place is null.

#include "palkiln/base/json.h"

#include <map>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/color/srgb.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/text_file.h"
#include "palkiln/formats/zip.h"

namespace palkiln {
namespace {

constexpr std::string_view kProcreateMember = "Swatches.json";

Json list_of_colors(const Json& document) {
  for (const char* key : {"colors", "colours", "palette"}) {
    if (std::holds_alternative<Json::Array>(document[key].value())) return document[key];
  }
  throw Error("this JSON has no list named \"colors\"");
}

std::vector<Srgb8> pixelorama_colors(const Json::Array& swatches) {
  std::multimap<int, Srgb8> by_index;
  for (const Json& swatch : swatches) {
    std::vector<double> channels;
    for (const std::string_view word : split(swatch["color"].text(), "(), "))
      channels.push_back(to_double(word).value_or(-1));
    if (channels.size() < 3 ||
        !std::ranges::all_of(channels, [](double v) { return v >= 0 && v <= 1; }))
      throw Error("found \"{}\"; expected red, green and blue from 0 to 1",
                  excerpt(swatch["color"].text()));
    by_index.emplace(swatch["index"].integer(),
                     to_srgb8(Srgb{255 * channels[0], 255 * channels[1], 255 * channels[2]}));
  }
  std::vector<Srgb8> colors;
  for (const auto& [index, color] : by_index) colors.push_back(color);
  return colors;
}

}  // namespace

// A C array starts with a brace too, but not with a name in quotes and a colon.
bool is_json_palette(ByteView bytes) try {
  const std::string text = decode_text(bytes);
  const std::string_view all = trimmed(text);
  return all.starts_with('{') && trimmed(all.substr(1)).starts_with('"') &&
         all.find(':') != std::string_view::npos;
} catch (const Error&) {
  return false;
}

PaletteFile decode_json_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  const Json colors = list_of_colors(
      in_context("its JSON is damaged", [&] { return Json::parse(decode_text(bytes)); }));
  const Json::Array& items = colors.array();
  if (!items.empty() && std::holds_alternative<Json::Object>(items[0].value()) &&
      !items[0]["index"].is_null())
    return {.colors = pixelorama_colors(items), .format = "json"};

  std::string lines;
  for (const Json& color : items) lines += color.dump() + '\n';
  PaletteFile file =
      in_context("in its list of colours", [&] { return decode_text_palette(lines); });
  if (file.colors.size() != items.size())
    throw Error("its list has {} items, and {} of them are colours", items.size(),
                file.colors.size());
  file.format = "json";
  return file;
}

bool is_procreate_palette(ByteView bytes) { return zip_has(bytes, kProcreateMember); }

PaletteFile decode_procreate_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  const std::vector<ZipEntry> members = list_zip(bytes);
  const Json document = Json::parse(decode_text(read_zip_entry(
      bytes, *std::ranges::find(members, kProcreateMember, &ZipEntry::name), kMaxSmallFileBytes)));
  const auto* list = std::get_if<Json::Array>(&document.value());
  PaletteFile file;
  for (const Json& swatch :
       (list != nullptr && !list->empty() ? list->front() : document)["swatches"].array()) {
    const auto share = [&](const char* name) {
      return std::clamp(swatch[name].number(), 0.0, 1.0);
    };
    if (!swatch.is_null())
      file.colors.push_back(from_hsb(share("hue"), share("saturation"), share("brightness")));
  }
  return file;
}

}  // namespace palkiln
