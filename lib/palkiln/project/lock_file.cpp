// palkiln.lock, version 1. docs/formats.md describes it.

#include "palkiln/project/lock_file.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/toml.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

constexpr std::string_view kLockHeading =
    "# Written by `palkiln build`, so that indexed art can follow edits of the palette. Commit "
    "it.\n"
    "version = 1\n";

std::string spell_state(const Palette& palette) {
  constexpr int kPerLine = 12;
  std::string text = palette.transparent ? fmt::format("key = {}\n", *palette.transparent) : "";
  if (!palette.ramps.empty()) text += "ramps = [\n";
  for (const Ramp& ramp : palette.ramps)
    text += fmt::format("  [{}, \"{}\"],\n", toml_string(ramp.name), ramp.entries().to_string());
  if (!palette.ramps.empty()) text += "]\n";
  text += "colors = \"\"\"";
  for (int index = 0; index < palette.size(); ++index)
    text += (index % kPerLine == 0 ? '\n' : ' ') + to_hex(palette[index]);
  return text + "\n\"\"\"\n";
}

std::string spell_state(const LockedState& state) {
  const IndexSet& glow = state.palette.fullbright;
  return fmt::format("state = {}\n{}{}", toml_string(state.id),
                     glow.empty() ? "" : fmt::format("glow = \"{}\"\n", glow.to_string()),
                     spell_state(state.palette));
}

std::string spell_pins(std::string_view heading, const std::map<std::string, Pin>& pins) {
  std::string text = fmt::format("\n[palette.{}]\n", heading);
  for (const auto& [name, pin] : pins)
    text += fmt::format("{} = [{}, {}]\n", toml_string(name), toml_string(pin.what),
                        toml_string(pin.state));
  return text;
}

const std::string& text_of(const TomlValue& table, std::string_view key) {
  const TomlValue* value = table.find(key);
  if (value == nullptr) throw Error("line {}: the key \"{}\" is missing", table.line, key);
  return value->text;
}

std::span<const TomlValue> items_of(const TomlValue& table, std::string_view key) {
  const TomlValue* value = table.find(key);
  return value == nullptr ? std::span<const TomlValue>() : value->items;
}

Pin read_pair(const TomlValue& pair) {
  if (pair.items.size() != 2) throw Error("line {}: expected two strings", pair.line);
  return {pair.items[0].text, pair.items[1].text};
}

LockedState read_state(const TomlValue& table) try {
  LockedState state{text_of(table, "state")};
  Palette& palette = state.palette;
  for (const std::string_view word : split(text_of(table, "colors"), " \r\n")) {
    const std::optional<Srgb8> color = from_hex(word);
    if (!color || palette.size() == kPaletteSize)
      throw UsageError("found \"{}\"; expected at most 256 colours", excerpt(word));
    palette.colors.push_back(*color);
  }
  if (palette.colors.empty()) throw UsageError("it has no colours");
  if (table.find("key") != nullptr) palette.transparent = to_int(text_of(table, "key"));
  if (table.find("glow") != nullptr) palette.fullbright = IndexSet::parse(text_of(table, "glow"));
  int end = 0;
  for (const TomlValue& pair : items_of(table, "ramps")) {
    const auto [name, range] = read_pair(pair);
    const Bytes entries = IndexSet::parse(range).indices();
    if (entries.empty() || entries.front() < end || entries.back() >= palette.size())
      throw UsageError("the ramp \"{}\" is out of place", excerpt(name));
    end = entries.back() + 1;
    palette.ramps.push_back({name, entries.front(), end - entries.front()});
  }
  return state;
} catch (const UsageError& error) {
  throw Error("line {}: {}", table.line, error.what());
}

}  // namespace

LockedState locked_state(const Palette& palette) {
  return {content_hash(as_bytes(spell_state(palette))).substr(0, 12), palette};
}

Bytes encode_lock(const Lock& lock) {
  std::string text(kLockHeading);
  for (const auto& [name, locked] : lock) {
    // The pins come first, where an edit of the palette leaves them be, so that they merge.
    text += fmt::format("\n[[palette]]\nfile = {}\n{}{}\n[palette.present]\n{}", toml_string(name),
                        spell_pins("files", locked.files), spell_pins("numbers", locked.numbers),
                        spell_state(locked.present));
    for (const LockedState& state : locked.earlier)
      text +=
          fmt::format("\n[[palette.earlier]]\nnow = \"{}\"\n{}", state.places, spell_state(state));
  }
  return to_bytes(text);
}

Lock decode_lock(ByteView bytes) {
  const TomlValue root = decode_toml(bytes);
  check_version(root, "the lock file");
  Lock lock;
  for (const TomlValue& table : items_of(root, "palette")) {
    const TomlValue* present = table.find("present");
    LockedPalette& locked =
        lock[text_of(table, "file")] = {read_state(present != nullptr ? *present : table)};
    for (const TomlValue& pin : items_of(table, "numbers"))
      locked.numbers[pin.key] = read_pair(pin);
    for (const TomlValue& pin : items_of(table, "files")) locked.files[pin.key] = read_pair(pin);
    for (const TomlValue& earlier : items_of(table, "earlier")) {
      LockedState& state = locked.earlier.emplace_back(read_state(earlier));
      state.places = text_of(earlier, "now");
      in_context(fmt::format("line {}", earlier.line),
                 [&] { parse_places(state.places, state.palette.size()); });
    }
  }
  return lock;
}

// A signature and then the states, each as its name, its colours, its transparent index or 256, its
// ranges and its strays. Lists and texts stand after their counts.
std::vector<CachedState> decode_cached_history(ByteView bytes) {
  constexpr std::string_view kHistorySignature = "palkiln palettes 2\n";
  std::vector<CachedState> states;
  try {
    ByteReader in(bytes);
    if (as_text(in.take(kHistorySignature.size(), "signature")) != kHistorySignature) return {};
    while (in.remaining() > 0) {
      CachedState state{in.counted_text("name")};
      for (int count = std::min<int>(in.u16le("colours"), kPaletteSize); count > 0; --count)
        state.palette.colors.push_back(rgb(in.u32le("colour")));
      if (const int key = in.u16le("transparent index"); key < kPaletteSize)
        state.palette.transparent = key;
      NamedRanges ranges;
      for (NamedRanges* list : {&ranges, &state.strays}) {
        for (int count = in.u16le("ranges"); count > 0; --count)
          list->push_back({in.counted_text("name"), IndexSet::parse(in.counted_text("indices"))});
      }
      if (const auto glow = std::ranges::find(ranges, "fullbright", &NamedRange::name);
          glow != ranges.end())
        state.palette.fullbright = glow->entries;
      if (!state.palette.colors.empty()) states.push_back(std::move(state));
    }
  } catch (const Error&) {
    return states;
  }
  return states;
}

}  // namespace palkiln
