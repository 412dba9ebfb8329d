#include "palkiln/palette/range_names.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "palkiln/base/names.h"
#include "palkiln/base/text.h"
#include "palkiln/color/oklab.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

// Each name covers the Oklab hues from the number before it up to its own.
constexpr auto kHueNames = std::to_array<Named<double>>({{"pink", 5},
                                                         {"red", 40},
                                                         {"orange", 85},
                                                         {"yellow", 118},
                                                         {"green", 170},
                                                         {"teal", 220},
                                                         {"blue", 285},
                                                         {"purple", 335},
                                                         {"pink", 361}});

std::string name_for(Oklab color) {
  if (chroma(color) < 0.02) return "grey";
  const std::string_view name = std::ranges::find_if(kHueNames, [&](const auto& row) {
                                  return hue(color) < row.value;
                                })->name;
  const bool is_warm = name == "orange" || name == "yellow";
  if (is_warm && chroma(color) < 0.06 && color.l >= 0.5) return "beige";
  if (is_warm && color.l < 0.6) return name == "yellow" ? "olive" : "brown";
  return std::string(name);
}

Oklab mean_of(const Palette& palette, const IndexSet& entries) {
  const auto count = static_cast<double>(entries.size());
  Oklab mean;
  for (const std::uint8_t index : entries.indices()) {
    const Oklab color = to_oklab(palette[index]);
    mean = {mean.l + color.l / count, mean.a + color.a / count, mean.b + color.b / count};
  }
  return mean;
}

std::string unique_name(const std::string& name, const std::set<std::string>& taken) {
  std::string unique = name;
  for (int number = 2; taken.contains(unique); ++number) unique = name + std::to_string(number);
  return unique;
}

}  // namespace

bool is_range_name(std::string_view word) {
  const auto is_letter = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
  };
  return !word.empty() && is_letter(word[0]) && word == trimmed(printable(word)) &&
         !has_word("none unused", word) && word.find_first_of(",:+=[]") == std::string_view::npos;
}

NamedRanges ranges_of(const Palette& palette) {
  NamedRanges ranges;
  for (const Ramp& ramp : palette.ramps) ranges.push_back({ramp.name, ramp.entries()});
  return ranges;
}

std::string spell_part(const NamedRange& whole, const IndexSet& entries) {
  IndexSet positions;
  for (int position = 0; const std::uint8_t index : whole.entries.indices()) {
    if (entries.contains(index)) positions.insert(position);
    ++position;
  }
  std::vector<std::string> parts;
  for (const IndexSet& run : parse_ranges(positions.to_string()))
    parts.push_back(fmt::format("{}[{}]", whole.name, run.to_string()));
  return join(parts, "+");
}

std::string name_entries(const Palette& palette, const IndexSet& entries) {
  std::vector<std::string> parts;
  IndexSet unnamed = entries;
  for (const NamedRange& ramp : ranges_of(palette)) {
    if ((ramp.entries & entries).empty()) continue;
    parts.push_back((ramp.entries - entries).empty() ? ramp.name : spell_part(ramp, entries));
    unnamed = unnamed - ramp.entries;
  }
  if (!unnamed.empty()) parts.push_back(unnamed.to_string());
  return join(parts, ",");
}

std::string name_for_new_ramp(const Palette& palette, Oklab color) {
  std::set<std::string> taken;
  for (const Ramp& ramp : palette.ramps) taken.insert(ramp.name);
  return unique_name(name_for(color), taken);
}

std::vector<std::string> ramp_labels(const Palette& palette) {
  std::vector<std::string> labels(palette.colors.size());
  for (const Ramp& ramp : palette.ramps)
    std::fill_n(labels.begin() + ramp.first, ramp.length, ramp.name);
  return labels;
}

Palette with_ramps(Palette palette, std::vector<std::string> labels, const IndexSet& unused) {
  const std::vector<Ramp> earlier = std::exchange(palette.ramps, {});
  labels.resize(palette.colors.size());
  std::array<int, kPaletteSize> found{};  // For each entry, the number of the ramp that it is in.
  int count = 0;
  for (const IndexSet& ramp : find_ramps(palette)) {
    ++count;
    for (const std::uint8_t index : ramp.indices()) found[index] = count;
  }
  const auto group_of = [&](int index) {
    return std::tuple(labels[index], labels[index].empty() ? found[index] : 0,
                      unused.contains(index), index == palette.transparent,
                      palette.fullbright.contains(index));
  };
  for (int index = 0; index < palette.size(); ++index) {
    if (unused.contains(index)) continue;
    if (index == 0 || group_of(index) != group_of(index - 1))
      palette.ramps.push_back({labels[index], index});
    ++palette.ramps.back().length;
  }

  std::set<std::string> taken(labels.begin(), labels.end()), given;
  // Of the pieces of a ramp that was split, the longest keeps its name.
  std::vector<Ramp*> by_length;
  for (Ramp& ramp : palette.ramps) by_length.push_back(&ramp);
  std::ranges::stable_sort(by_length, std::greater(),
                           [](const Ramp* ramp) { return ramp->name.empty() ? 0 : ramp->length; });
  for (Ramp* each : by_length) {
    Ramp& ramp = *each;
    if (const auto old = std::ranges::find(earlier, ramp.name, &Ramp::name); old != earlier.end()) {
      ramp.stops = old->stops;
      ramp.shape = old->shape;
      ramp.cycle = old->cycle;
    }
    if (!ramp.name.empty() && given.insert(ramp.name).second) continue;
    if (ramp.name.empty()) {
      const bool is_mixed = ramp.length > 1 && found[ramp.first] == 0;
      ramp.name = ramp.first == palette.transparent ? "hole"
                  : is_mixed                        ? "mixed"
                  : ramp.length == 1 && palette[ramp.first] == kBlack
                      ? "black"
                      : name_for(mean_of(palette, ramp.entries()));
    }
    ramp.name = *taken.insert(unique_name(ramp.name, taken)).first;
  }
  return palette;
}

NamedRanges suggest_ranges(const Palette& palette) {
  NamedRanges ranges;
  IndexSet in_ramps;
  std::map<std::string, int> uses;
  for (const IndexSet& ramp : find_ramps(palette)) {
    const std::string name = name_for(mean_of(palette, ramp));
    const int number = ++uses[name];
    ranges.push_back({number == 1 ? name : name + std::to_string(number), ramp});
    in_ramps = in_ramps | ramp;
  }
  if (2 * in_ramps.size() >= palette.visible().size()) return ranges;

  ranges.clear();
  for (const std::uint8_t index : palette.visible().indices()) {
    const std::string name = name_for(to_oklab(palette[index]));
    if (std::ranges::count(ranges, name, &NamedRange::name) == 0) ranges.push_back({name});
    std::ranges::find(ranges, name, &NamedRange::name)->entries.insert(index);
  }
  return ranges;
}

}  // namespace palkiln
