// A JSON object with a list of colours, as Lospec has them: {"name": ..., "colors": ["rrggbb",
// ...]}.

#include "palkiln/base/json.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/text_file.h"

namespace palkiln {
namespace {

std::optional<Json> list_of_colors(ByteView bytes) try {
  const std::string text = decode_text(bytes);
  if (!trimmed(text).starts_with('{')) return std::nullopt;
  const Json document = Json::parse(text);
  for (const char* key : {"colors", "colours", "palette"}) {
    if (std::holds_alternative<Json::Array>(document[key].value())) return document[key];
  }
  return std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

bool is_json_palette(ByteView bytes) { return list_of_colors(bytes).has_value(); }

// The colours are spelled as in a text palette, so each becomes a line of one.
PaletteFile decode_json_palette(ByteView bytes, const PaletteReadOptions& /*options*/) {
  const Json colors = list_of_colors(bytes).value_or(Json::Array());
  std::string lines;
  for (const Json& color : colors.array()) lines += color.dump() + '\n';
  PaletteFile file =
      in_context("in its list of colours", [&] { return decode_text_palette(lines); });
  if (file.colors.size() != colors.array().size())
    throw Error("its list has {} items, and {} of them are colours", colors.array().size(),
                file.colors.size());
  file.format = "json";
  return file;
}

}  // namespace palkiln
