#include "ramp_edits.h"

#include <algorithm>
#include <cmath>

#include "new_palettes.h"
#include "palkiln/analysis/palette_check.h"
#include "palkiln/base/context.h"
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

// `colors` with the edit applied to the colour at `position`, or to all if `position` is null.
std::vector<Srgb8> recolored(std::vector<Srgb8> colors, const Json& position, const Json& edit) {
  if (position.is_null()) return shift_colors(colors, color_in(edit, colors[colors.size() / 2]));
  Srgb8& color = colors[position_in(position, colors.size())];
  color = into_gamut(color_in(edit, color));
  return colors;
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
      return set_color(name, *old.shape, into_gamut(color_in(edit, old.shape->color)));
    if (old.stops.empty() || !edit["entry"].is_null())
      return set_colors(name, "colors", recolored(entries_of(palette(), old), edit["entry"], edit));
    set_colors(name, "stops", recolored(old.stops, edit["stop"], edit));
  }

  // Respells the ramp as `count` stops or, if `count` is 0, as a colour for each entry.
  void set_stops(const std::string& name, int count) {
    const Ramp old = ramp(name);
    const std::vector<Srgb8> colors = entries_of(palette(), old);
    set_colors(name, count == 0 ? "colors" : "stops",
               count == 0 ? colors : join_stops(colors, count));
  }

  // Returns false, and changes nothing, if the palette has no room for that length.
  bool resize(const std::string& name, int length) {
    const TomlText before = text_;
    const Ramp old = ramp(name);
    const std::vector<Srgb8> colors = join_stops(entries_of(palette(), old), length);
    if (table(name).find("length") != nullptr) set(name, "length", std::to_string(length));
    if (old.stops.empty() && !old.shape) set(name, "colors", spell_colors(colors));
    if (is_sound()) return true;
    text_ = before;
    return false;
  }

  // Returns false if the palette had no spare ramps.
  bool remove_spare_ramps() {
    const Palette old = palette();
    for (const Ramp& ramp : old.ramps) {
      if (old.spare.contains(ramp.first)) remove(ramp.name);
    }
    return !old.spare.empty();
  }

  void remove(const std::string& name) { text_.cut(table(name)); }

  // Swaps a ramp with the next one in the file. An `at` key pins a position rather than a ramp, so
  // it passes to the ramp that moves into that position.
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

  void swap_with_previous(const std::string& name) {
    if (&table(name) != tables().data())
      swap_with_next(std::string((&table(name) - 1)->find("name")->text));
  }

  // Inserts a ramp's TOML `text` at the last position where it fits without moving the key. Returns
  // false if it fits nowhere.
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

  // Sets the colour of a ramp that is made from one colour. If the new colour lies outside the
  // ramp's `lightness` range, the nearer end of that range moves to the colour.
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

constexpr const char* kSparesGone =
    "The spare entries have made room; fill them again when you are done.";

std::string set_ramp_length(RampEditor& editor, const std::string& name, int length) {
  if (editor.resize(name, length)) return {};
  if (!editor.palette().spare.contains(editor.ramp(name).first) && editor.remove_spare_ramps() &&
      editor.resize(name, length))
    return kSparesGone;
  int most = length - 1;
  while (most > 1 && !editor.resize(name, most)) --most;
  throw Error(
      "there is no room for {} entries in \"{}\", which lacks {}; shorten or remove another ramp "
      "first",
      length, name, length - most);
}

// The name of the ramp that is to give up entries: the user's choice, `edit["from"]`, or else the
// longest ordinary ramp of 12 entries or more that no art uses. An ordinary ramp does not cycle,
// and all its entries are `usable`. Empty if there is no such ramp.
std::string donor_for(const Draft& draft, const Json& edit, const Usage& usage) {
  const Palette& palette = draft.layout.palette;
  const Ramp* best = nullptr;
  for (const auto& [id, ramp] : draft.layout.ramps) {
    if (!edit["from"].is_null() && edit["from"].text() == id) return ramp.name;
    const bool is_idle = usage.contains(id) && usage.at(id) == 0 && ramp.cycle == 0 &&
                         (ramp.entries() - palette.usable()).empty();
    if (is_idle && ramp.length >= 12 && (best == nullptr || ramp.length > best->length))
      best = &ramp;
  }
  return best != nullptr ? best->name : "";
}

// The new ramp has the edit's "stops", or is made from its one colour, "hex".
std::string add_ramp(RampEditor& editor, const Draft& draft, const Json& edit, const Usage& usage) {
  constexpr int kLength = 12, kLeastLength = 4;
  std::vector<Srgb8> stops;
  for (const Json& hex : edit["stops"].is_null() ? Json::Array{edit["hex"]} : edit["stops"].array())
    stops.push_back(into_gamut(color_in(Json::Object{{"hex", hex}})));
  if (stops.empty()) throw Error("a ramp needs a stop");
  const std::string name =
      name_for_new_ramp(editor.palette(), to_oklab(stops[(stops.size() - 1) / 2]));
  const auto spell = [&](int length) {
    return stops.size() > 1 ? spell_ramp(name, length, stops)
                            : fmt::format("[[ramp]]\nname = {}\nlength = {}\ncolor = \"{}\"\n",
                                          toml_string(name), length, to_hex(stops[0]));
  };
  const auto fits = [&] {
    int length = kLength;
    while (length >= kLeastLength && !editor.add(spell(length))) --length;
    return length >= kLeastLength;
  };
  if (edit["from"].is_null() && fits()) return {};
  if (edit["from"].is_null() && editor.remove_spare_ramps() && fits()) return kSparesGone;

  const std::string donor = donor_for(draft, edit, usage);
  if (donor.empty())
    throw Error(
        "a new ramp needs {} entries, and {} are free; choose the ramp that is to make room",
        kLeastLength, uncovered_entries(editor.palette()).size());
  const int had = editor.ramp(donor).length, length = std::min(kLength, had / 2);
  if (length == 0) throw Error("{} has no entry to give", donor);
  editor.resize(donor, had - length);
  editor.add_after(donor, spell(length));
  return fmt::format("The palette was full, so {} took {} entries from {}{}.", name, length, donor,
                     edit["from"].is_null() ? ", which the art does not use" : "");
}

// Gives the palette a key, at index 255. A full plain palette instead uses its last twin, an entry
// that looks like a lower one, if it has any. A full palette of ramps shortens a ramp to make room.
std::string add_key(Draft& draft, const Usage& usage) {
  const Palette& palette = draft.layout.palette;
  if (draft.layout.is_plain()) {
    const Bytes twins = find_twins(palette, palette.usable()).followed.indices();
    const int key =
        palette.size() < kPaletteSize || twins.empty() ? kPaletteSize - 1 : twins.back();
    set_for_palette(draft, "transparent", std::to_string(key));
    return fmt::format("Index {} now stands for holes.", key);
  }
  RampEditor editor(draft.palette);
  std::string note = "Index 255 now stands for holes.";
  if (palette.size() == kPaletteSize) {
    std::string donor = donor_for(draft, Json::Object(), usage);
    if (donor.empty()) donor = palette.ramps.back().name;
    if (const int had = editor.ramp(donor).length; had < 2 || !editor.resize(donor, had - 1))
      throw Error("a key needs 1 entry, and none is free; shorten or remove a ramp first");
    note += fmt::format(" {} has given an entry for it.", donor);
  }
  const bool is_taken = std::ranges::count(palette.ramps, "hole", &Ramp::name) != 0;
  editor.add_after(
      palette.ramps.back().name,
      fmt::format("[[ramp]]\nname = \"{}\"\nat = 255\ncolors = [\"ff00ff\"]\nkey = true\n",
                  is_taken ? "hole-key" : "hole"));
  draft.palette = editor.bytes();
  return note;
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
    note = add_ramp(editor, draft, edit, usage);
  } else if (action == "recolor") {
    editor.recolor(name, edit);
  } else if (action == "stops") {
    editor.set_stops(name, position_in(value, kPaletteSize));
  } else if (action == "length") {
    note = set_ramp_length(editor, name, length_in(value));
  } else if (action == "name") {
    if (!is_range_name(value.text())) throw Error("{}", kRangeNameRule);
    editor.set(name, "name", toml_string(value.text()));
    ramp_in(draft, edit).name = value.text();
  } else if (action == "hue-shift") {
    editor.set(name, action, value.is_null() ? "" : fmt::format("{}", value.number()));
  } else if (has_word("glow reserved key", action)) {
    for (const Ramp& other : action == "key" ? editor.palette().ramps : std::vector<Ramp>())
      editor.set(other.name, action, "");
    editor.set(name, action, value.boolean() ? "true" : "");
  } else if (action == "cycle") {
    editor.set(name, "cycle", value.number() != 0 ? fmt::format("{}", value.number()) : "");
  } else if (action == "lower") {
    editor.swap_with_next(name);
  } else if (action == "raise") {
    editor.swap_with_previous(name);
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
                     {"hue-shift", ramp.shape ? Json(ramp.shape->hue_shift) : Json()},
                     {"reserved", palette.reserved.contains(ramp.first)},
                     {"is_spare", palette.spare.contains(ramp.first)},
                     {"cycle", ramp.cycle},
                     {"key", ramp.first == palette.transparent}};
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
  // The project's own settings overrule what the ramps say.
  const auto is_set = [&](const char* key) {
    return std::ranges::count(colormap.settings, key, &Setting::name) != 0;
  };
  if (action == "glow" && (is_set("fullbright") || draft.layout.is_plain())) {
    const IndexSet own = ramp_in(draft, edit).entries(), others = loaded.palette.fullbright - own;
    const IndexSet all = edit["value"].boolean() ? others | own : others;
    set_for_palette(draft, "fullbright",
                    toml_string(all.empty() ? "none" : name_entries(loaded.palette, all)));
    return {};
  }
  if (action == "cycle" && is_set("cycle"))
    throw Error("{} sets cycle, which overrules the ramps; take that out first",
                draft.file.generic_string());
  if (action == "fit") return fit_palette(draft);
  if (action == "add-key" && draft.layout.is_plain()) return add_key(draft, usage);
  // A build would write over an edit of a palette that the project makes.
  const bool is_own = loaded.file && !is_named_output(project, draft.palette_file);
  if (is_own && draft.layout.is_plain() && action == "recolor" &&
      recolor_plain(draft, colormap.job.palette()->read, edit))
    return {};
  std::string note = is_own && !draft.layout.is_plain() ? "" : start_ramps_file(draft, loaded);
  if (action == "ramps") return note;
  if (has_word("key add-key", action)) set_for_palette(draft, "transparent", "");
  const std::string more = action == "fill"      ? fill_spare_entries(draft)
                           : action == "add-key" ? add_key(draft, usage)
                                                 : edit_ramps(draft, edit, usage);
  return std::string(trimmed(note + ' ' + more));
}

}  // namespace palkiln
