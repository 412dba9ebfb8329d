#include "palkiln/palette/ramps.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "palkiln/color/oklab.h"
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

}  // namespace

std::vector<IndexSet> find_ramps(const Palette& palette) {
  constexpr int kShortest = 4;
  const auto step = [&](int index) {  // From the entry before: -1 darker, 1 lighter, 0 unrelated.
    if (index >= palette.size() || index == palette.transparent || index - 1 == palette.transparent)
      return 0;
    const Oklab before = to_oklab(palette[index - 1]);
    const Oklab own = to_oklab(palette[index]);
    return !is_like_in_hue(before, own) || own.l == before.l ? 0 : own.l < before.l ? -1 : 1;
  };
  std::vector<IndexSet> ramps;
  for (int first = 0; first < palette.size(); ++first) {
    int last = first;
    while (step(first + 1) != 0 && step(last + 1) == step(first + 1)) ++last;
    if (last - first + 1 < kShortest) continue;
    ramps.push_back(IndexSet::range(first, last));
    first = last;
  }
  return ramps;
}

Bytes by_lightness(const Palette& palette, const IndexSet& entries) {
  Bytes indices = entries.indices();
  std::ranges::stable_sort(indices, {},
                           [&](std::uint8_t index) { return to_oklab(palette[index]).l; });
  return indices;
}

void check_ramp_pairs(const Palette& palette, std::span<const RampPair> pairs,
                      std::string_view option) {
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

}  // namespace palkiln
