// A palette of ramps, version 1, in TOML. docs/palettes.md explains the keys.
//   version = 1
//   bits = 6
//   shadow-hue = 265
//   [[ramp]]  name, at; glow, cycle, key, reserved, spare; and one of these:
//             colors; stops and length; color and length, with any lightness and hue-shift

#include <algorithm>
#include <map>

#include "palkiln/base/text.h"
#include "palkiln/color/oklab.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/text_file.h"
#include "palkiln/formats/toml.h"
#include "palkiln/palette/ramp_shape.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {
namespace {

[[noreturn]] void reject_value(const TomlValue& value, std::string_view expected) {
  throw Error("line {}: {}: {}expected {}", value.line, excerpt(value.key),
              value.text.empty() ? "" : fmt::format("found \"{}\"; ", excerpt(value.text)),
              expected);
}

int read_integer(const TomlValue& value, int least, int most) {
  const int number = to_int(value.text).value_or(-1);
  if (value.type != TomlValue::Type::kInteger || number < least || number > most)
    reject_value(value, fmt::format("a whole number from {} to {}", least, most));
  return number;
}

double read_number(const TomlValue& value, double least, double most, std::string_view what) {
  const std::optional<double> number = to_double(value.text);
  if (!number || !(*number >= least && *number <= most))
    reject_value(value, fmt::format("{}, from {} to {}", what, least, most));
  return *number;
}

bool read_flag(const TomlValue* value) {
  if (value != nullptr) expect_type(*value, TomlValue::Type::kBoolean);
  return value != nullptr && value->text == "true";
}

std::vector<Srgb8> read_colors(const TomlValue& list) {
  std::vector<Srgb8> colors;
  for (const TomlValue& value : one_or_many(list)) {
    const std::optional<Srgb8> color = from_hex(trimmed(value.text));
    if (!color || value.type != TomlValue::Type::kString)
      reject_value(value, "a colour, as \"e8e4d8\"");
    colors.push_back(*color);
  }
  if (colors.empty() || colors.size() > kPaletteSize) reject_value(list, "1 to 256 colours");
  return colors;
}

RampShape read_shape(const TomlValue& table) {
  const TomlValue& color = *table.find("color");
  if (color.type == TomlValue::Type::kArray)
    reject_value(color, "one colour, as \"c02838\"; a list goes under stops or colors");
  RampShape shape{read_colors(color)[0]};
  if (const TomlValue* shift = table.find("hue-shift"))
    shape.hue_shift = read_number(*shift, -180, 180, "degrees");
  const TomlValue* ends = table.find("lightness");
  if (ends == nullptr) return shape;
  if (ends->type != TomlValue::Type::kArray || ends->items.size() != 2)
    reject_value(*ends, "that of the first entry and of the last, as [0.85, 0.2]");
  shape.lightness = {read_number(ends->items[0], 0, 1, "an Oklab lightness"),
                     read_number(ends->items[1], 0, 1, "an Oklab lightness")};
  if (shape.lightness->first == shape.lightness->second)
    reject_value(*ends, "two ends that differ, as [0.85, 0.2]");
  if (!fits_its_lightness(shape))
    reject_value(*ends, fmt::format("ends on both sides of {:.2f}, the lightness of the color {}",
                                    to_oklab(shape.color).l, to_hex(shape.color)));
  return shape;
}

class RampsReader {
 public:
  PaletteFile read(const TomlValue& root) {
    check_keys(root, "version bits shadow-hue ramp", "at the top of a palette");
    check_version(root, "a palette of ramps");
    if (const TomlValue* bits = root.find("bits")) bits_ = read_integer(*bits, 1, 8);
    if (const TomlValue* hue = root.find("shadow-hue"))
      file_.shadow_hue = read_number(*hue, 0, 360, "an Oklab hue in degrees");
    const TomlValue* ramps = root.find("ramp");
    if (ramps == nullptr) throw Error("line 1: a palette needs at least one [[ramp]]");
    for (const TomlValue& table : one_or_many(*ramps)) add_ramp(table);
    std::ranges::sort(file_.ramps, {}, &Ramp::first);
    return file_;
  }

 private:
  std::string read_name(const TomlValue& table) const {
    const TomlValue* name = table.find("name");
    if (name == nullptr)
      throw Error("line {}: a ramp needs a name, as name = \"stone\"", table.line);
    expect_type(*name, TomlValue::Type::kString);
    if (!is_range_name(name->text))
      throw Error("line {}: name: found \"{}\"; {}", name->line, excerpt(name->text),
                  kRangeNameRule);
    if (const auto twin = lines_.find(name->text); twin != lines_.end())
      throw Error("line {}: the ramp at line {} is named \"{}\" too", name->line, twin->second,
                  name->text);
    return name->text;
  }

  std::vector<Srgb8> read_entries(const TomlValue& table, Ramp& ramp) const {
    const TomlValue *stops = table.find("stops"), *given = table.find("colors"),
                    *color = table.find("color"), *length = table.find("length");
    if (std::ranges::count(std::array{stops, given, color}, nullptr) != 2)
      throw Error(
          "line {}: the ramp \"{}\" needs either stops and a length, or one color and a length, or "
          "colors",
          table.line, ramp.name);
    if (given == nullptr && length == nullptr)
      throw Error("line {}: the ramp \"{}\" has {}, and so needs a length", table.line, ramp.name,
                  stops != nullptr ? "stops" : "one color");
    if (color != nullptr) {
      ramp.length = read_integer(*length, 1, kPaletteSize);
      ramp.shape = read_shape(table);
      return draw_ramp(*ramp.shape, ramp.length, file_.shadow_hue, bits_);
    }
    for (const TomlValue* idle : {table.find("lightness"), table.find("hue-shift")}) {
      if (idle != nullptr)
        throw Error("line {}: {} shapes a ramp that is made from one color, and \"{}\" has {}",
                    idle->line, idle->key, ramp.name, stops != nullptr ? "stops" : "colors");
    }
    const std::vector<Srgb8> colors = read_colors(stops != nullptr ? *stops : *given);
    const int count = static_cast<int>(colors.size());
    ramp.length = length != nullptr ? read_integer(*length, 1, kPaletteSize) : count;
    if (given != nullptr && ramp.length != count)
      reject_value(*length,
                   fmt::format("{}, the number of its colors; stops can be stretched", count));
    if (stops != nullptr) ramp.stops = colors;
    return join_stops(colors, ramp.length, bits_);
  }

  void check_room(const Ramp& ramp, int line, bool is_spare) const {
    const std::string_view cure =
        is_spare || !file_.spare.empty()
            ? "; to make room, remove the spare ramp, which `palette tune` can write anew"
            : "";
    if (ramp.first + ramp.length > kPaletteSize) {
      throw Error(
          "line {}: the ramp \"{}\" would take the entries {}-{}, and a palette has only 256: "
          "0-255{}",
          line, ramp.name, ramp.first, ramp.first + ramp.length - 1, cure);
    }
    for (const Ramp& other : file_.ramps) {
      if (const IndexSet both = ramp.entries() & other.entries(); !both.empty())
        throw Error("line {}: the ramp \"{}\" overlaps \"{}\" of line {}, at {}{}", line, ramp.name,
                    other.name, lines_.at(other.name), both.to_string(), cure);
    }
  }

  void add_ramp(const TomlValue& table) {
    expect_type(table, TomlValue::Type::kTable);
    check_keys(
        table,
        "name at length stops colors color lightness hue-shift glow cycle key reserved spare",
        "in a ramp");
    Ramp ramp{read_name(table)};
    if (!file_.ramps.empty()) ramp.first = file_.ramps.back().first + file_.ramps.back().length;
    if (const TomlValue* at = table.find("at")) ramp.first = read_integer(*at, 0, kPaletteSize - 1);
    const std::vector<Srgb8> colors = read_entries(table, ramp);
    if (read_flag(table.find("reserved"))) file_.reserved = file_.reserved | ramp.entries();
    const bool is_spare = read_flag(table.find("spare"));
    check_room(ramp, table.line, is_spare);
    if (is_spare) file_.spare = file_.spare | ramp.entries();

    if (const TomlValue* cycle = table.find("cycle"))
      ramp.cycle = read_number(*cycle, 0, 1000, "steps a second");
    if (read_flag(table.find("glow"))) file_.glowing = file_.glowing | ramp.entries();
    if (read_flag(table.find("key"))) {
      if (ramp.length != 1 || file_.marked_transparent)
        throw Error("line {}: key: a palette has one key, which is a ramp of one colour",
                    table.find("key")->line);
      file_.marked_transparent = ramp.first;
    }
    if (is_spare && (ramp.cycle > 0 || ramp.first == file_.marked_transparent ||
                     (file_.glowing | file_.reserved).contains(ramp.first)))
      throw Error(
          "line {}: spare: any colour may darken into a spare ramp, so it cannot glow, cycle, be "
          "reserved or be the key",
          table.find("spare")->line);
    file_.colors.resize(std::max<std::size_t>(file_.colors.size(), ramp.first + ramp.length));
    std::ranges::copy(colors, file_.colors.begin() + ramp.first);
    lines_[ramp.name] = table.line;
    file_.ramps.push_back(std::move(ramp));
  }

  PaletteFile file_;
  int bits_ = 8;
  std::map<std::string, int> lines_;  // The line of each ramp, by the ramp's name.
};

// The start of a ramp's table: its name and its colours. The ramp's own shape or stops are written
// if they still give exactly those colours.
std::string spell_entries(const Palette& palette, const Ramp& ramp, int bits) {
  const auto colors = std::span(palette.colors).subspan(ramp.first, ramp.length);
  std::string text = fmt::format("[[ramp]]\nname = {}\n", toml_string(ramp.name));
  if (const std::optional<RampShape>& shape = ramp.shape;
      shape &&
      std::ranges::equal(colors, draw_ramp(*shape, ramp.length, palette.shadow_hue, bits))) {
    text += fmt::format("length = {}\ncolor = \"{}\"\n", ramp.length, to_hex(shape->color));
    if (shape->lightness)
      text +=
          fmt::format("lightness = [{}, {}]\n", shape->lightness->first, shape->lightness->second);
    if (shape->hue_shift) text += fmt::format("hue-shift = {}\n", *shape->hue_shift);
    return text;
  }
  const bool has_stops =
      !ramp.stops.empty() && std::ranges::equal(colors, join_stops(ramp.stops, ramp.length, bits));
  const std::vector<Srgb8> stops = has_stops ? ramp.stops : find_stops(colors, bits);
  return stops.empty() ? text + fmt::format("colors = {}\n", spell_colors(colors))
                       : spell_ramp(ramp.name, ramp.length, stops);
}

std::string spell_ramps(const Palette& palette, int bits) {
  std::string text = bits == 8 ? "version = 1\n" : fmt::format("version = 1\nbits = {}\n", bits);
  if (palette.shadow_hue) text += fmt::format("shadow-hue = {}\n", *palette.shadow_hue);
  int next = 0;
  for (const Ramp& ramp : palette.ramps) {
    text += '\n' + spell_entries(palette, ramp, bits);
    // The key stays where it is when the ramps before it change, since engines count on that.
    const bool is_key = ramp.first == palette.transparent;
    if (ramp.first != next || (is_key && ramp.first == kPaletteSize - 1))
      text += fmt::format("at = {}\n", ramp.first);
    if (palette.fullbright.contains(ramp.first) && !is_key) text += "glow = true\n";
    if (ramp.cycle != 0) text += fmt::format("cycle = {}\n", ramp.cycle);
    if (is_key) text += "key = true\n";
    if (palette.reserved.contains(ramp.first)) text += "reserved = true\n";
    // An option may have made a spare ramp glow, or one of its entries the key.
    if ((palette.spare - palette.fullbright).contains(ramp.first) && !is_key)
      text += "spare = true\n";
    next = ramp.first + ramp.length;
  }
  return text;
}

}  // namespace

bool is_ramps_toml(ByteView bytes) try {
  return std::ranges::any_of(lines_of(decode_text(bytes)), [](const TextLine& line) {
    const std::vector<std::string_view> words = split(line.text, "[]= ");
    const bool is_header = line.text.starts_with('[');
    return !words.empty() &&
           ((is_header && words[0].starts_with("ramp")) ||
            (has_word("version stops", words[0]) && line.text.find('=') != std::string::npos));
  });
} catch (const Error&) {
  return false;  // A raw palette can begin like UTF-16.
}

PaletteFile decode_ramps_toml(ByteView bytes, const PaletteReadOptions& /*options*/) {
  return RampsReader().read(decode_toml(bytes));
}

std::string spell_colors(std::span<const Srgb8> colors) {
  constexpr std::size_t kPerLine = 8;
  const bool is_long = colors.size() > kPerLine;
  std::string text = "[";
  for (std::size_t i = 0; i < colors.size(); ++i) {
    text += is_long && i % kPerLine == 0 ? "\n  " : i > 0 ? " " : "";
    text += fmt::format("\"{}\"{}", to_hex(colors[i]), is_long || i + 1 < colors.size() ? "," : "");
  }
  return text + (is_long ? "\n]" : "]");
}

std::string spell_ramp(std::string_view name, int length, std::span<const Srgb8> stops) {
  return fmt::format("[[ramp]]\nname = {}\nlength = {}\nstops = {}\n", toml_string(name), length,
                     spell_colors(stops));
}

Bytes encode_ramps_toml(const Palette& given) {
  IndexSet unused = uncovered_entries(given);
  if (given.transparent) unused.erase(*given.transparent);
  const Palette palette = with_ramps(given, ramp_labels(given), unused);
  // The file states fewer than 8 bits if that lets more ramps be written as one `color`, or else
  // makes the text shorter.
  const auto cost = [](const std::string& text) {
    const auto is_shape = [](std::string_view line) { return line.starts_with("color ="); };
    return std::pair(-std::ranges::count_if(split(text, "\n"), is_shape), text.size());
  };
  std::string shortest = spell_ramps(palette, 8);
  for (int bits = 7; bits > 0; --bits) {
    if (!std::ranges::all_of(palette.colors,
                             [&](Srgb8 color) { return round_to_bits(color, bits) == color; }))
      continue;
    if (std::string text = spell_ramps(palette, bits); cost(text) < cost(shortest))
      shortest = std::move(text);
  }
  return to_bytes(shortest);
}

}  // namespace palkiln
