#include "palkiln/formats/engines/quake_names.h"

#include <algorithm>

#include <fmt/format.h>

#include "palkiln/base/names.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/engines/wad_pictures.h"

namespace palkiln {
namespace {

constexpr auto kSpelledMarks =
    std::to_array<Named<char>>({{"star_", '*'}, {"plus_", '+'}, {"minu_", '-'}, {"divd_", '/'}});
constexpr std::string_view kGlowSuffix = "_fbr";

}  // namespace

QuakeName quake_name_for(std::string_view stem) {
  const std::string lower = to_lower(stem);
  QuakeName name{.may_glow = lower.ends_with(kGlowSuffix) && lower != kGlowSuffix};
  if (name.may_glow) stem.remove_suffix(kGlowSuffix.size());
  for (const auto& [spelling, mark] : kSpelledMarks) {
    if (!lower.starts_with(spelling) || stem.size() < spelling.size()) continue;
    name.lump = mark;
    stem.remove_prefix(spelling.size());
  }
  name.lump += to_lower(lump_for_stem(stem));
  return name;
}

std::string stem_for_quake_lump(std::string_view name) {
  std::string stem = stem_for_lump(name);
  if (quake_name_for(stem).lump == name) return stem;
  for (std::size_t at = 0; (at = stem.find('_')) != std::string::npos;) stem.replace(at, 1, "%5F");
  return stem;
}

Warnings check_quake_animations(std::span<const Lump> lumps) {
  Warnings warnings;
  for (const Lump& lump : lumps) {
    if (lump.type != LumpType::kMiptex || !lump.name.starts_with('+')) continue;
    const char frame = lump.name[1];
    std::string earlier = lump.name, fault;
    if ((frame < '0' || frame > '9') && (frame < 'a' || frame > 'j')) {
      fault = "after its + comes no frame, from 0 to 9 or a to j";
    } else if (--earlier[1]; frame != '0' && frame != 'a' &&
                             std::ranges::count(lumps, earlier, &Lump::name) == 0) {
      fault = fmt::format("the frame before it, {}, is missing", earlier);
    }
    if (!fault.empty())
      warnings.push_back({Warning::Kind::kEngine,
                          "Quake will not load a map that uses it, as " + fault, lump.source});
  }
  return warnings;
}

}  // namespace palkiln
