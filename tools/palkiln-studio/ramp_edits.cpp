#include "ramp_edits.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/context.h"
#include "palkiln/base/embedded.h"
#include "palkiln/base/text.h"
#include "palkiln/color/oklab.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/palettes/ramps_text.h"
#include "palkiln/formats/toml_text.h"
#include "palkiln/palette/ramp_shape.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/platform/files.h"
#include "recolor.h"
#include "setting_edits.h"

namespace palkiln {
namespace {

std::vector<Srgb8> entries_of(const Palette& palette, const Ramp& ramp) {
  return {palette.colors.begin() + ramp.first, palette.colors.begin() + ramp.first + ramp.length};
}

const Ramp& ramp_named(const Palette& palette, const std::string& name) {
  const auto found = std::ranges::find(palette.ramps, name, &Ramp::name);
  if (found == palette.ramps.end()) throw Error("there is no ramp \"{}\"", printable(name));
  return *found;
}

int position_in(const Json& number, std::size_t count) {
  if (number.integer() < 0 || number.integer() >= static_cast<int>(count))
    throw Error("found {}; expected 0 to {}", number.integer(), count - 1);
  return number.integer();
}

int length_in(const Json& number) {
  if (number.integer() < 1 || number.integer() > kPaletteSize)
    throw Error("a ramp has 1 to 256 entries");
  return number.integer();
}

// `colors` with the one at `position` changed; or all, if that is null.
std::vector<Srgb8> recolored(std::vector<Srgb8> colors, const Json& position, const Json& edit) {
  if (position.is_null()) return shift_colors(colors, color_in(edit));
  colors[position_in(position, colors.size())] = into_gamut(color_in(edit));
  return colors;
}

// Gives the draft a palette of ramps in a new file, and leaves the old file as it is.
std::string start_ramps_file(Draft& draft, const LoadedPalette& loaded) {
  const Path file =
      unused_name(draft.file.parent_path(), loaded.file ? loaded.file->stem().string() : "palette");
  draft.palette = loaded.name == "desert" && !loaded.file
                      ? to_bytes(embedded_file("palettes/desert.toml", embedded_palettes()))
                      : encode_palette(draft.layout.with_its_ramps(), "ramps");
  rename_palette(draft, file);
  return fmt::format("The palette will be saved as {}, and {} stays as it is.",
                     file.generic_string(), loaded.name);
}

// Edits the text of a palette of ramps.
class RampEditor {
 public:
  explicit RampEditor(ByteView bytes) : text_(bytes) {}

  const Bytes& bytes() const { return text_.bytes(); }
  Palette palette() const { return make_palette(decode_ramps_toml(bytes(), {})); }
  Ramp ramp(const std::string& name) const { return ramp_named(palette(), name); }

  void set(const std::string& name, std::string_view key, const std::string& text) {
    text_.set(table(name), key, text);
  }

  void recolor(const std::string& name, const Json& edit) {
    const Ramp old = ramp(name);
    if (old.shape && edit["entry"].is_null())
      return set_color(name, *old.shape, into_gamut(color_in(edit)));
    if (old.stops.empty() || !edit["entry"].is_null())
      return set_colors(name, "colors", recolored(entries_of(palette(), old), edit["entry"], edit));
    set_colors(name, "stops", recolored(old.stops, edit["stop"], edit));
  }

  // With a count of 0, each entry is given.
  void set_stops(const std::string& name, int count) {
    const Ramp old = ramp(name);
    const std::vector<Srgb8> colors = entries_of(palette(), old);
    set_colors(name, count == 0 ? "colors" : "stops",
               count == 0 ? colors : join_stops(colors, count));
  }

  void resize(const std::string& name, int length) {
    const Ramp old = ramp(name);
    const std::vector<Srgb8> colors = join_stops(entries_of(palette(), old), length);
    if (table(name).find("length") != nullptr) set(name, "length", std::to_string(length));
    if (old.stops.empty() && !old.shape) set(name, "colors", spell_colors(colors));
    if (!is_sound())
      throw Error("there is no room for {} entries in \"{}\"; shorten or remove another ramp first",
                  length, name);
  }

  void remove(const std::string& name) { text_.cut(table(name)); }

  // Changes places with the next ramp in the file. An `at` stays with its place.
  void swap_with_next(const std::string& name) {
    const TomlValue* next = &table(name) + 1;
    if (next == std::to_address(tables().end())) return;
    const Ramp first = ramp(name), second = ramp(next->find("name")->text);
    const bool first_is_pinned = table(name).find("at") != nullptr,
               second_is_pinned = next->find("at") != nullptr;
    set(second.name, "at", first_is_pinned ? std::to_string(first.first) : "");
    set(name, "at",
        second_is_pinned ? std::to_string(second.first + second.length - first.length) : "");
    const std::string moved = text_.cut(table(name));
    text_.insert(table(second.name), moved);
  }

  void swap_with_last(const std::string& name) {
    if (&table(name) != tables().data())
      swap_with_next(std::string((&table(name) - 1)->find("name")->text));
  }

  // Puts a ramp where there is room, as late as it can. False if there is none.
  bool add(const std::string& text) {
    const TomlText old = text_;
    const std::optional<std::uint8_t> key = palette().transparent;
    for (std::size_t i = tables().size(); i-- > 0; text_ = old) {
      text_.insert(tables()[i], text);
      if (is_sound() && palette().transparent == key) return true;
    }
    return false;
  }

  void add_after(const std::string& name, const std::string& text) {
    text_.insert(table(name), text);
  }

 private:
  std::span<const TomlValue> tables() const { return text_.tables("ramp"); }

  const TomlValue& table(const std::string& name) const { return ramp_table(text_, name); }

  bool is_sound() const try { return !palette().colors.empty(); } catch (const Error&) {
    return false;
  }

  void set_colors(const std::string& name, std::string_view key, const std::vector<Srgb8>& colors) {
    set_ramp_colors(text_, name, key, colors, ramp(name).length);
  }

  // If the colour has passed an end of the ramp's lightness, that end goes with it.
  void set_color(const std::string& name, RampShape shape, Srgb8 color) {
    shape.color = color;
    set(name, "color", toml_string(to_hex(color)));
    if (fits_its_lightness(shape)) return;
    const double own = to_oklab(color).l;
    const auto [first, last] = *shape.lightness;
    const TomlValue& ends = *table(name).find("lightness");
    text_.edit({{ends.items[std::abs(first - own) < std::abs(last - own) ? 0 : 1],
                 fmt::format("{:.2f}", own)}});
  }

  TomlText text_;
};

std::string add_ramp(RampEditor& editor, const Json& edit, const Usage& usage) {
  constexpr int kLength = 12, kLeastLength = 4;
  const Palette palette = editor.palette();
  std::vector<Srgb8> stops;
  for (const Json& hex : edit["stops"].array())
    stops.push_back(into_gamut(color_in(Json::Object{{"hex", hex}})));
  if (stops.empty()) throw Error("a ramp needs a stop");
  const std::string name = name_for_new_ramp(palette, to_oklab(stops[stops.size() / 2]));
  for (int length = kLength; length >= kLeastLength; --length) {
    if (editor.add(spell_ramp(name, length, stops))) return {};
  }

  const auto worth = [&](const Ramp& ramp) {
    std::uint64_t pixels = 0;
    for (const std::uint8_t index : ramp.entries().indices()) pixels += usage[index];
    return std::tuple(ramp.length < 2 * kLeastLength, pixels, -ramp.length, -ramp.first);
  };
  const Ramp donor = std::ranges::min(palette.ramps, {}, worth);
  if (donor.length < 2) throw Error("the palette is full; remove a ramp first");
  const int length = std::min(kLength, donor.length / 2);
  editor.resize(donor.name, donor.length - length);
  editor.add_after(donor.name, spell_ramp(name, length, stops));
  return fmt::format(
      "The palette was full, so {} took {} entries from {}, which the art uses least.", name,
      length, donor.name);
}

Ramp& ramp_in(Draft& draft, const Json& edit) {
  const auto found = draft.layout.ramps.find(edit["ramp"].text());
  if (found == draft.layout.ramps.end()) throw Error("that ramp is no longer in the palette");
  return found->second;
}

std::string edit_ramps(Draft& draft, const Json& edit, const Usage& usage) {
  const std::string& action = edit["do"].text();
  const std::string name = action == "add" ? "" : ramp_in(draft, edit).name;
  const Json& value = edit["value"];
  RampEditor editor(draft.palette);
  std::string note;
  if (action == "add") {
    note = add_ramp(editor, edit, usage);
  } else if (action == "recolor") {
    editor.recolor(name, edit);
  } else if (action == "stops") {
    editor.set_stops(name, position_in(value, kPaletteSize));
  } else if (action == "length") {
    editor.resize(name, length_in(value));
  } else if (action == "name") {
    if (!is_range_name(value.text())) throw Error("{}", kRangeNameRule);
    editor.set(name, "name", toml_string(value.text()));
    ramp_in(draft, edit).name = value.text();
  } else if (action == "glow") {
    editor.set(name, "glow", value.boolean() ? "true" : "");
  } else if (action == "cycle") {
    editor.set(name, "cycle", value.number() != 0 ? fmt::format("{}", value.number()) : "");
  } else if (action == "lower") {
    editor.swap_with_next(name);
  } else if (action == "raise") {
    editor.swap_with_last(name);
  } else if (action == "remove") {
    editor.remove(name);
  } else {
    throw Error("there is no edit \"{}\"", excerpt(action));
  }
  draft.palette = editor.bytes();
  return note;
}

// False if the file cannot be changed in place.
bool recolor_plain(Draft& draft, const PaletteReadOptions& options, const Json& edit) {
  const Ramp& ramp = ramp_in(draft, edit);
  const std::optional<Bytes> patched =
      patch_palette(draft.palette, options, ramp.first,
                    recolored(entries_of(draft.layout.palette, ramp), edit["entry"], edit));
  if (patched) draft.palette = *patched;
  return patched.has_value();
}

Json::Array hex_list(std::span<const Srgb8> colors) {
  Json::Array texts;
  for (const Srgb8 color : colors) texts.emplace_back(to_hex(color));
  return texts;
}

}  // namespace

Json describe_ramps(const Draft& draft) {
  const Project project = project_of(draft);
  const LoadedPalette loaded =
      load_palette(*under_rules(*find_colormap(project, draft), {}).palette());
  const Palette& palette = loaded.palette;
  std::map<int, Json> ramps;  // In the palette's order.
  for (const auto& [id, ramp] : draft.layout.ramps) {
    ramps[ramp.first] =
        Json::Object{{"id", id},
                     {"name", ramp.name},
                     {"first", ramp.first},
                     {"colors", hex_list(entries_of(palette, ramp))},
                     {"stops", draft.layout.is_plain() ? Json::Array() : hex_list(ramp.stops)},
                     {"color", ramp.shape ? Json(to_hex(ramp.shape->color)) : Json()},
                     {"glow", (ramp.entries() - palette.fullbright).empty()},
                     {"cycle", ramp.cycle},
                     {"is_key", ramp.first == palette.transparent}};
  }
  Json::Array list;
  for (auto& [first, ramp] : ramps) list.push_back(std::move(ramp));
  return Json::Object{
      {"name", loaded.name}, {"is_plain", draft.layout.is_plain()}, {"ramps", std::move(list)}};
}

std::string edit_palette(Draft& draft, const Json& edit, const Usage& usage) {
  const std::string& action = edit["do"].text();
  const Project project = project_of(draft);
  const ProjectTable& colormap = *find_colormap(project, draft);
  const LoadedPalette loaded = palette_of(draft);
  if (const std::string key = action == "glow" ? "fullbright" : "cycle";
      has_word("glow cycle", action) &&
      std::ranges::count(colormap.settings, key, &Setting::name) != 0)
    throw Error("{} sets {}, which overrules the ramps; take that out first",
                draft.file.generic_string(), key);
  // A build would write over an edit of a palette that the project makes.
  const bool is_own = loaded.file && !is_named_output(project, draft.palette_file);
  if (is_own && draft.layout.is_plain() && action == "recolor" &&
      recolor_plain(draft, colormap.job.palette()->read, edit))
    return {};
  std::string note = is_own && !draft.layout.is_plain() ? "" : start_ramps_file(draft, loaded);
  if (action == "ramps") return note;
  const std::string more = in_context(draft.palette_file.generic_string(),
                                      [&] { return edit_ramps(draft, edit, usage); });
  return std::string(trimmed(note + ' ' + more));
}

}  // namespace palkiln
