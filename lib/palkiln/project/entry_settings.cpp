#include "palkiln/project/entry_settings.h"

#include <algorithm>
#include <map>
#include <set>

#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/options/named_ranges.h"

namespace palkiln {
namespace {

IndexSet entries_in(std::string_view text, const NamedRanges& defined, const Palette& palette) {
  return IndexSet::parse(expand_names(text, {defined, [&] { return ranges_of(palette); }}));
}

// Rewrites one word of a setting, written for the state `then`, for the present palette. A word is
// a range's name, a part of a range, or a run of indices.
std::string follow_word(std::string_view word, const EarlierPalette& then,
                        const PresentNames& now) {
  const EntryMap& map = then.map;
  const std::string name(trimmed(word.substr(0, word.find('['))));
  const bool is_number = word[0] >= '0' && word[0] <= '9', is_whole = name == word;
  // The definition of a user's range is renumbered by itself, so the range's bare name stays right.
  // Only a word that picks a part of the range needs rewriting.
  const auto own =
      std::ranges::find(now.defined.rbegin(), now.defined.rend(), name, &NamedRange::name);
  const bool is_own = own != now.defined.rend();
  if (!is_number && (!is_range_name(name) || (is_own && is_whole))) return std::string(word);
  NamedRange own_then{name};
  for (const std::uint8_t index : is_own ? map.followed.indices() : Bytes()) {
    if (own->entries.contains(map.to[index])) own_then.entries.insert(index);
  }

  const IndexSet was =
      entries_in(word, is_own ? NamedRanges{own_then} : NamedRanges(), then.palette);
  map.check_settled(was);
  if (!is_number && (was - then.palette.spare).empty()) return std::string(word);
  // An index that meant nothing, or only a spare shade, can stay unless a ramp has moved there.
  const IndexSet drawn =
      IndexSet::range(0, then.palette.size() - 1) - uncovered_entries(then.palette);
  const IndexSet meant =
      (drawn - then.palette.spare) | map.image_of(map.followed - then.palette.spare);
  const IndexSet is = map.image_of(was) | (was - meant);
  if (is.empty()) throw Error("the entries of {} are gone from the palette", word);
  const auto is_all_of = [&](const Palette& state) {
    return (state.visible() - uncovered_entries(state) - state.spare - was).empty();
  };
  if (is_number && (is == was || (is_all_of(then.palette) && is_all_of(now.palette) &&
                                  then.palette.ramps.size() > 2)))
    return std::string(word);
  if (is_own) return spell_part(*own, is);
  if (is_number || now.palette.ramps.empty()) return as_one_part(is);

  std::vector<std::string> parts;
  const IndexSet of_others = map.image_of(map.followed - was);
  for (const NamedRange& ramp : ranges_of(now.palette)) {
    if (std::ranges::none_of((was & map.followed).indices(), [&](std::uint8_t index) {
          return ramp.entries.contains(map.to[index]);
        }))
      continue;
    if (is_whole && ramp.name == name) return ramp.name;
    parts.push_back(is_whole && (ramp.entries & of_others).empty() ? ramp.name
                                                                   : spell_part(ramp, is));
  }
  return join(parts, "+");
}

// The entries that `text` names, in a form that compares equal however they are spelled or ordered.
// Empty if `text` is not valid for this palette.
std::vector<std::set<std::string>> meaning_of(std::string_view text, const EntrySetting& setting,
                                              const NamedRanges& defined,
                                              const Palette& palette) try {
  std::vector<std::set<std::string>> sides;
  for (const std::string_view side : split(text.substr(0, text.find('=')), ":")) {
    std::set<std::string>& parts = sides.emplace_back();
    for (const std::string_view part : split(side, setting.lists_ramps ? "," : ""))
      parts.insert(entries_in(part, defined, palette).to_string());
  }
  return sides;
} catch (const Error&) {
  return {};
}

// All of a recipe's layer except its `ramp`, as one text for hashing.
std::string spell_layer(const TomlValue& value) {
  std::string text = value.key + '=' + value.text + '(';
  for (const TomlValue& item : value.items) text += item.key == "ramp" ? "" : spell_layer(item);
  return text + ')';
}

}  // namespace

Failure EntrySetting::complaint(std::string_view trouble) const {
  return {fmt::format("line {}: {}: {}", value.line, value.key, trouble), file.generic_string()};
}

bool uses_range(std::span<const EntrySetting> settings, const std::string& name) {
  std::set<std::string> used = {""};
  for (std::size_t known = 0; std::exchange(known, used.size()) != used.size();) {
    for (const EntrySetting& setting : settings) {
      if (!used.contains(setting.defines)) continue;
      for (const std::string_view word : split(setting.text, " ,+:=[")) used.emplace(word);
    }
  }
  return used.contains(name);
}

void collect_entry_settings(const Path& file, std::string_view owner, const TomlValue& value,
                            std::vector<EntrySetting>& found) {
  for (int number = 0; const TomlValue& item : one_or_many(value)) {
    EntrySetting setting{file, fmt::format("{}: {}", owner, value.key), item, item.text};
    setting.value.key = value.key;
    if (number++ > 0) setting.place += fmt::format(" {}", number);
    if (owner == "ranges") setting.defines = value.key;
    // In these two tables the user chooses the keys, so a key such as "range" means nothing
    // special.
    const bool is_key = owner == "ranges" || owner == "materials";
    if (const std::size_t equals = item.text.rfind('=');
        !is_key && has_word("range material", value.key) && equals < item.text.size()) {
      if (value.key == "range") setting.defines = trimmed(item.text.substr(0, equals));
      setting.text = item.text.substr(equals + 1);
    }
    setting.lists_ramps =
        is_key ? owner == "materials" : has_word("ramps cycle material", value.key);
    std::ranges::replace_if(
        setting.text, [](unsigned char c) { return c < ' '; }, ' ');
    if (!trimmed(setting.text).empty() &&
        !has_word("auto none unused any", trimmed(setting.text)) &&
        !(value.key == "outline" && setting.text == "ramp"))
      found.push_back(setting);
  }
}

std::vector<EntrySetting> entry_settings_of_recipe(const Path& file) try {
  const TomlValue root = decode_toml(read_file(file, kMaxSmallFileBytes));
  std::vector<EntrySetting> found;
  if (const TomlValue* ranges = root.find("ranges")) {
    for (const TomlValue& range : ranges->items)
      collect_entry_settings(file, "ranges", range, found);
  }
  // A layer is identified by a hash of its other keys, since its number changes when another layer
  // is put before it. `twins` counts the layers that are alike, to tell them apart.
  std::map<std::string, int> twins;
  for (const TomlValue& layer : root.find("layer") != nullptr ? one_or_many(*root.find("layer"))
                                                              : std::span<const TomlValue>()) {
    const std::string text = spell_layer(layer);
    const std::string hash = content_hash(as_bytes(text + std::to_string(twins[text]++)));
    if (const TomlValue* ramp = layer.find("ramp"))
      collect_entry_settings(file, "layer " + hash.substr(0, 6), *ramp, found);
  }
  return found;
} catch (const Error&) {
  return {};  // The step that reads the recipe will report the error.
}

void PresentNames::define(const EntrySetting& setting, std::string_view text) try {
  if (setting.defines.empty()) return;
  // A range that is given as a list has a setting for each item.
  const bool goes_on =
      setting.place != "ranges: " + setting.defines && setting.value.key != "range";
  const IndexSet entries = entries_in(text, defined, palette);
  defined.push_back({setting.defines,
                     goes_on ? entries_in(setting.defines, defined, palette) | entries : entries});
} catch (const Error&) {
  // The error is reported for the definition, and need not be for each use of the name.
  defined.push_back({setting.defines, IndexSet::all()});
}

bool PresentNames::fits(std::string_view text, const Palette& state) const {
  if (meaning_of(text, {}, defined, state).empty()) return false;
  return ranges_of(state) == ranges_of(palette) || text.find_first_of(":=") != std::string::npos ||
         !(entries_in(text, defined, state) - uncovered_entries(state)).empty();
}

std::string PresentNames::follow(const EntrySetting& setting, std::string_view text,
                                 const EarlierPalette& then) const {
  std::string now =
      replace_ranges(text, [&](std::string_view word) { return follow_word(word, then, *this); });
  if (!setting.lists_ramps && text.find_first_of(":+") == std::string::npos)
    std::ranges::replace(now, '+', ',');
  const bool is_right = meaning_of(now, setting, defined, palette) ==
                        meaning_of(setting.text, setting, defined, palette);
  return is_right ? setting.text : now;
}

std::vector<OutputFile> rewrite_settings(
    std::span<const std::pair<EntrySetting, std::string>> changes) {
  // Keyed by line and column, since a recipe that serves two palettes has its settings listed
  // twice.
  std::map<Path, std::map<std::pair<int, int>, TomlEdit>> edits;
  for (const auto& [setting, text] : changes) {
    const TomlValue& value = setting.value;
    const bool stays_bare = value.type == TomlValue::Type::kInteger && to_int(text);
    const std::string name = value.text.substr(0, value.text.size() - setting.text.size());
    edits[setting.file][{value.line, value.column}] = {
        value, stays_bare ? text : toml_string(name + text)};
  }
  std::vector<OutputFile> files;
  for (const auto& [file, by_place] : edits) {
    std::vector<TomlEdit> list;
    for (const auto& [place, edit] : by_place) list.push_back(edit);
    files.push_back({file, edit_toml(read_file(file, kMaxSmallFileBytes), list)});
  }
  return files;
}

}  // namespace palkiln
