#include "palkiln/palette/ramps.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "palkiln/color/oklab.h"
#include "palkiln/color/srgb.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

bool is_like_in_hue(Oklab a, Oklab b) {
  constexpr double kLargestTurn = 35;
  constexpr double kLargestStep = 0.2;
  const bool is_one_dull = std::min(chroma(a), chroma(b)) < 0.015;
  return std::abs(a.l - b.l) < kLargestStep &&
         (is_one_dull ? std::max(chroma(a), chroma(b)) < 0.06
                      : std::abs(std::remainder(hue(a) - hue(b), 360)) < kLargestTurn);
}

bool is_steady(const Palette& palette, const Ramp& ramp) {
  std::vector<double> lightness;
  for (const std::uint8_t index : ramp.entries().indices())
    lightness.push_back(to_oklab(palette[index]).l);
  return lightness.front() != lightness.back() &&
         (std::ranges::is_sorted(lightness) || std::ranges::is_sorted(lightness, std::greater()));
}

// The point `share` of the way from `from` to `to`, or beyond.
Oklab along(Srgb8 from, Srgb8 to, double share) {
  const Oklab a = to_oklab(from), b = to_oklab(to);
  return {a.l + (b.l - a.l) * share, a.a + (b.a - a.a) * share, a.b + (b.b - a.b) * share};
}

Srgb8 color_at(std::span<const Srgb8> stops, int position, int length, int bits) {
  const int span = std::max(length - 1, 1), place = position * static_cast<int>(stops.size() - 1);
  const int stop = place / span, rest = place % span;
  if (rest == 0) return round_to_bits(stops[stop], bits);
  return round_to_bits(to_srgb8(to_linear(along(stops[stop], stops[stop + 1], 1.0 * rest / span))),
                       bits);
}

// Searches for `stops[number]` and the stops after it. It tries colours near a guess, until the
// entries between the previous stop and this one come out right. It backtracks, since the later
// stops depend on this one.
bool search_stops(std::span<const Srgb8> colors, std::vector<Srgb8>& stops, int number, int bits,
                  int& tries_left) {
  const int length = static_cast<int>(colors.size()), last = static_cast<int>(stops.size()) - 1;
  if (number > last) return true;
  const double place = 1.0 * number * (length - 1) / last;
  const int first = (number - 1) * (length - 1) / last + 1, near = number * (length - 1) / last;
  const bool is_an_entry = place == near;
  const Srgb8 guess = is_an_entry
                          ? colors[near]
                          : to_srgb8(to_linear(along(colors[first], colors[near],
                                                     (place - first) / std::max(near - first, 1))));
  const int side = is_an_entry ? 1 : 5;
  for (int step = 0; step < side * side * side && tries_left > 0; ++step, --tries_left) {
    const auto moved = [&](int value, int digit) {
      return static_cast<std::uint8_t>(std::clamp(value + digit % side - side / 2, 0, 255));
    };
    stops[number] = {moved(guess.r, step), moved(guess.g, step / side),
                     moved(guess.b, step / side / side)};
    int position = near;
    while (position >= first && color_at(stops, position, length, bits) == colors[position])
      --position;
    if (position < first && search_stops(colors, stops, number + 1, bits, tries_left)) return true;
  }
  return false;
}

}  // namespace

const Ramp* ramp_at(const Palette& palette, int index) {
  const auto found = std::ranges::find_if(palette.ramps, [&](const Ramp& ramp) {
    return index >= ramp.first && index < ramp.first + ramp.length;
  });
  return found == palette.ramps.end() ? nullptr : &*found;
}

IndexSet uncovered_entries(const Palette& palette) {
  IndexSet entries = IndexSet::range(0, palette.ramps.empty() ? -1 : palette.size() - 1);
  for (const Ramp& ramp : palette.ramps) entries = entries - ramp.entries();
  return entries;
}

IndexSet free_entries(const Palette& palette) {
  return (uncovered_entries(palette) & palette.visible()) - palette.fullbright;
}

IndexSet shades_open_to(const Palette& palette, int index) {
  const Ramp* own = palette.reserved.contains(index) ? ramp_at(palette, index) : nullptr;
  if (own == nullptr) return palette.usable();
  return palette.usable() |
         ((own->entries() & palette.visible()) - palette.excluded - palette.fullbright);
}

Srgb8 round_to_bits(Srgb8 color, int bits) {
  for (std::uint8_t* value : {&color.r, &color.g, &color.b}) {
    int spread = (*value * ((1 << bits) - 1) + 127) / 255 << (8 - bits);
    for (int filled = bits; filled < 8; filled *= 2) spread |= spread >> filled;
    *value = static_cast<std::uint8_t>(spread);
  }
  return color;
}

std::vector<Srgb8> join_stops(std::span<const Srgb8> stops, int length, int bits) {
  std::vector<Srgb8> colors(length);
  for (int position = 0; position < length; ++position)
    colors[position] = color_at(stops, position, length, bits);
  return colors;
}

std::vector<Srgb8> find_stops(std::span<const Srgb8> colors, int bits) {
  constexpr std::size_t kMostStops = 6;
  for (std::size_t count = 2; count <= kMostStops && 2 * count <= colors.size() + 1; ++count) {
    std::vector<Srgb8> stops(count, colors[0]);
    if (int tries_left = 5000; search_stops(colors, stops, 1, bits, tries_left)) return stops;
  }
  return {};
}

std::vector<IndexSet> find_ramps(const Palette& palette) {
  constexpr int kShortest = 4;
  const auto step = [&](int index) {  // From the entry before: -1 darker, 1 lighter, 0 unrelated.
    if (index >= palette.size() || index == palette.transparent ||
        index - 1 == palette.transparent || ramp_at(palette, index) != ramp_at(palette, index - 1))
      return 0;
    const Oklab before = to_oklab(palette[index - 1]);
    const Oklab own = to_oklab(palette[index]);
    return !is_like_in_hue(before, own) || own.l == before.l ? 0 : own.l < before.l ? -1 : 1;
  };
  std::vector<IndexSet> ramps;
  for (int first = 0; first < palette.size(); ++first) {
    if (const Ramp* named = ramp_at(palette, first);
        named != nullptr && named->first == first && is_steady(palette, *named)) {
      ramps.push_back(named->entries() & palette.visible());
      first += named->length - 1;
      continue;
    }
    int last = first;
    while (step(first + 1) != 0 && step(last + 1) == step(first + 1)) ++last;
    if (last - first + 1 < kShortest) continue;
    ramps.push_back(IndexSet::range(first, last));
    first = last;
  }
  return ramps;
}

std::vector<IndexSet> shading_ramps(const Palette& palette) {
  std::vector<IndexSet> ramps = find_ramps(palette);
  std::erase_if(ramps, [&](const IndexSet& ramp) {
    const Bytes entries = by_lightness(palette, ramp);
    const auto strongest = [&](int i) {
      return std::max({palette[i].r, palette[i].g, palette[i].b});
    };
    return entries.empty() || (ramp_at(palette, entries[0]) == nullptr &&
                               4 * strongest(entries.front()) > 3 * strongest(entries.back()));
  });
  return ramps;
}

Bytes by_lightness(const Palette& palette, const IndexSet& entries) {
  Bytes indices = entries.indices();
  std::ranges::stable_sort(indices, {},
                           [&](std::uint8_t index) { return to_oklab(palette[index]).l; });
  return indices;
}

void check_ramp_pairs(const Palette& palette, std::span<const RampPair> pairs, const Flag& option) {
  IndexSet taken;
  for (const auto& [from, to] : pairs) {
    if (from.empty() || to.empty()) throw UsageError("{}: a ramp has no entries", option);
    if (const IndexSet unseen = (from | to) - palette.visible(); !unseen.empty())
      throw UsageError("{}: {} is the key, or past the palette's end", option, unseen.to_string());
    if (const IndexSet twice = from & taken; !twice.empty())
      throw UsageError("{}: {} would go to two ramps", option, twice.to_string());
    taken = taken | from;
  }
}

IndexTable make_swap_table(const Palette& palette, std::span<const RampPair> pairs) {
  IndexTable table{};
  std::iota(table.begin(), table.end(), 0);
  for (const RampPair& pair : pairs) {
    const Bytes from = by_lightness(palette, pair.from), to = by_lightness(palette, pair.to);
    const std::size_t last = from.size() - 1;
    for (std::size_t rank = 0; rank <= last && last > 0; ++rank)
      table[from[rank]] = to[(2 * rank * (to.size() - 1) + last) / (2 * last)];
    if (last > 0) continue;
    // A FROM of one entry has no position along a ramp, so it keeps its lightness.
    const double own = to_oklab(palette[from[0]]).l;
    table[from[0]] = std::ranges::min(
        to, {}, [&](std::uint8_t index) { return std::abs(to_oklab(palette[index]).l - own); });
  }
  return table;
}

IndexTable make_cycle_table(std::span<const Cycle> cycles,
                            const std::function<std::int64_t(const Cycle&)>& steps_of) {
  IndexTable table{};
  std::iota(table.begin(), table.end(), 0);
  for (const Cycle& cycle : cycles) {
    const Bytes entries = cycle.entries.indices();
    for (std::size_t i = 0; i < entries.size(); ++i)
      table[entries[i]] = entries[(i + steps_of(cycle)) % entries.size()];
  }
  return table;
}

}  // namespace palkiln
