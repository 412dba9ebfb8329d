// The two forms in which earlier releases stored a palette's history, read as facts.

#include <algorithm>

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/byte_reader.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/toml.h"
#include "palkiln/options/syntax.h"
#include "palkiln/project/lock_file.h"

namespace palkiln {
namespace {

const TomlValue& value_of(const TomlValue& table, std::string_view key) {
  static const TomlValue kNothing;
  return table.find(key) != nullptr ? *table.find(key) : kNothing;
}

std::pair<std::string, std::string> pair_of(const TomlValue& pair) {
  if (pair.items.size() != 2) throw UsageError("expected pairs of two strings");
  return {pair.items[0].text, pair.items[1].text};
}

Palette palette_in(const TomlValue& table) {
  Palette palette;
  for (const std::string_view word : split(value_of(table, "colors").text, " \r\n"))
    palette.colors.push_back(color_syntax().parse(word));
  if (palette.size() < 1 || palette.size() > kPaletteSize)
    throw UsageError("a state needs 1 to 256 colours");
  if (table.find("key") != nullptr) palette.transparent = to_int(value_of(table, "key").text);
  if (table.find("glow") != nullptr)
    palette.fullbright = IndexSet::parse(value_of(table, "glow").text);
  int end = 0;
  for (const TomlValue& pair : value_of(table, "ramps").items) {
    const auto [name, range] = pair_of(pair);
    const Bytes entries = IndexSet::parse(range).indices();
    if (entries.empty() || entries.front() < end || entries.back() >= palette.size())
      throw UsageError("the ramp \"{}\" is out of place", excerpt(name));
    end = entries.back() + 1;
    palette.ramps.push_back({name, entries.front(), end - entries.front()});
  }
  return palette;
}

}  // namespace

std::vector<SourceFact> stray_files_of_version_1(std::string_view lines) {
  constexpr std::size_t kPinHashDigits = 16;
  std::vector<SourceFact> facts;
  for (const std::string_view line : split(lines, "\r\n")) try {
      if (!line.starts_with('"') || line.find("\" = [") != 1 + kPinHashDigits) continue;
      const TomlValue pin = decode_toml(as_bytes(line)).items.at(0);
      facts.push_back({pin.key, pair_of(pin).first, 0, pair_of(pin).second, "0-255"});
    } catch (const Error&) {
      continue;  // It only looked like such a line.
    }
  return facts;
}

// Version 1 is TOML, with a [[palette]] table for each palette `file`. The table has a `present`
// state and `earlier` states, each with a `now` that maps its entries to the present state. The
// table's `files` maps a hash to [name, state], and its `numbers` maps "FILE: place" to [text,
// state].
Lock upgrade_lock(ByteView bytes, bool is_whole) {
  const TomlValue root = decode_toml(bytes);
  Lock lock;
  for (const TomlValue& table : value_of(root, "palette").items) try {
      std::map<std::string, std::string> ids;  // The states' new ids, by their old ids.
      const auto add = [&](const TomlValue& state) {
        return ids[value_of(state, "state").text] =
                   lock.add({value_of(table, "file").text, palette_in(state)}).id;
      };
      const std::string present = add(value_of(table, "present"));
      lock.builds.insert({present, 1});
      for (const TomlValue& earlier : value_of(table, "earlier").items) {
        const std::string id = add(earlier);
        if (is_whole && id != present)
          lock.add_edit(id, present, parse_places(value_of(earlier, "now").text, kPaletteSize));
      }
      // A state that the lock lacks keeps its old id, so that a build asks about its sources.
      const auto id_for = [&](const std::string& old) {
        return ids.emplace(old, old).first->second;
      };
      for (const TomlValue& pin : value_of(table, "files").items)
        lock.files.insert({pin.key, pair_of(pin).first, 0, id_for(pair_of(pin).second), "0-255"});
      for (const TomlValue& pin : value_of(table, "numbers").items)
        lock.settings.insert({pair_of(pin).first, pin.key.substr(0, pin.key.find(": ")), 0,
                              id_for(pair_of(pin).second), kUnknownPlace});
    } catch (const UsageError& error) {
      throw Error("line {}: {}", table.line, error.what());
    }
  return lock;
}

// The file holds a signature and then the states, the oldest first. A state has its palette's name,
// its colours, its transparent index (256 for none), its named ranges, and the ranges whose colours
// have moved to other indices. Each list and each text starts with its count.
Lock upgrade_cached_history(ByteView bytes, const std::string& project,
                            const std::map<std::string, std::string>& ranges) {
  constexpr std::string_view kFirstLine = "palkiln palettes 2\n";
  Lock lock;
  std::map<std::string, const PaletteState*> last;  // By the palette's name.
  // For each range whose colours have moved, the state that its indices are still right for.
  std::map<std::string, std::string> moved_range_states;
  try {
    ByteReader in(bytes);
    if (as_text(in.take(kFirstLine.size(), "signature")) != kFirstLine) return {};
    for (int number = 1; in.remaining() > 0; ++number) {
      const std::string name = in.counted_text("name");
      Palette palette;
      for (int count = std::min<int>(in.u16le("colours"), kPaletteSize); count > 0; --count)
        palette.colors.push_back(rgb(in.u32le("colour")));
      if (const int key = in.u16le("transparent index"); key < kPaletteSize)
        palette.transparent = key;
      std::map<std::string, IndexSet> named, moved;
      for (auto* list : {&named, &moved}) {
        for (int count = in.u16le("ranges"); count > 0; --count) {
          IndexSet& entries = (*list)[in.counted_text("name")];
          entries = IndexSet::parse(in.counted_text("indices"));
        }
      }
      palette.fullbright = named["fullbright"];
      if (palette.colors.empty()) continue;

      const PaletteState& state = lock.add({name, palette});
      const PaletteState* before = std::exchange(last[name], &state);
      if (before == nullptr) before = &state;
      if (before != &state)
        lock.add_edit(before->id, state.id, align_if_related(before->palette, palette));
      lock.builds.insert({state.id, number, {before->id}});
      std::erase_if(moved_range_states,
                    [&](const auto& row) { return !moved.contains(row.first); });
      for (const auto& [range, entries] : moved) moved_range_states.emplace(range, before->id);
    }
  } catch (const Error&) {
    // The states that were read before the damage still count.
  }
  for (const auto& [range, id] : moved_range_states) {
    if (ranges.contains(range))
      lock.settings.insert({ranges.at(range), project, 0, id, kUnknownPlace});
  }
  return lock;
}

}  // namespace palkiln
