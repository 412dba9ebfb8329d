#include "palkiln/palette/range_names.h"

#include <algorithm>
#include <map>

#include "palkiln/base/names.h"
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

}  // namespace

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
