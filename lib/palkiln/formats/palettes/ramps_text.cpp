#include "palkiln/formats/palettes/ramps_text.h"

#include <algorithm>

#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {

const TomlValue& ramp_table(const TomlText& text, std::string_view name) {
  for (const TomlValue& table : text.tables("ramp")) {
    if (table.find("name")->text == name) return table;
  }
  throw Error("there is no ramp \"{}\"", printable(name));
}

void set_ramp_colors(TomlText& text, std::string_view name, std::string_view key,
                     std::span<const Srgb8> colors, int length) {
  // A list of the same length is edited colour by colour, so that comments within the list stay.
  if (const TomlValue* list = ramp_table(text, name).find(key);
      list != nullptr && list->items.size() == colors.size()) {
    std::vector<TomlEdit> edits;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      if (from_hex(list->items[i].text) != colors[i])
        edits.push_back({list->items[i], toml_string(to_hex(colors[i]))});
    }
    return text.edit(edits);
  }
  for (const std::string_view other : split("colors stops color lightness hue-shift", " ")) {
    if (other != key) text.set(ramp_table(text, name), other, "");
  }
  text.set(ramp_table(text, name), "length", key == "stops" ? std::to_string(length) : "");
  text.set(ramp_table(text, name), key, spell_colors(colors));
}

Bytes rewrite_ramps(ByteView bytes, const Palette& palette) {
  const PaletteFile old = decode_ramps_toml(bytes, {});
  TomlText text(bytes);
  for (const Ramp& ramp : palette.ramps) {
    const auto colors = std::span(palette.colors).subspan(ramp.first, ramp.length);
    const auto was = std::ranges::find(old.ramps, ramp.name, &Ramp::name);
    if (was == old.ramps.end()) {
      const std::string table = fmt::format("[[ramp]]\nname = {}\ncolors = {}\nspare = true\n",
                                            toml_string(ramp.name), spell_colors(colors));
      const Ramp* before = ramp_at(palette, ramp.first - 1);
      before != nullptr ? text.insert(ramp_table(text, before->name), table) : text.append(table);
    } else if (!std::ranges::equal(colors,
                                   std::span(old.colors).subspan(was->first, was->length))) {
      set_ramp_colors(text, ramp.name, "colors", colors, ramp.length);
    }
  }
  for (const Ramp& ramp : old.ramps) {
    if (std::ranges::count(palette.ramps, ramp.name, &Ramp::name) == 0)
      text.cut(ramp_table(text, ramp.name));
  }
  // A ramp that no longer starts where the one before it ends has to say where it is.
  int next = 0;
  for (std::size_t i = 0; i < text.tables("ramp").size(); ++i) {
    const TomlValue& table = text.tables("ramp")[i];
    const Ramp& ramp = *std::ranges::find(palette.ramps, table.find("name")->text, &Ramp::name);
    const TomlValue* at = table.find("at");
    if (ramp.first != (at != nullptr ? to_int(at->text) : next))
      text.set(table, "at", std::to_string(ramp.first));
    next = ramp.first + ramp.length;
  }
  return text.bytes();
}

}  // namespace palkiln
