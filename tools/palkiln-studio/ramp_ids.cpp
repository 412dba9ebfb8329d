#include "ramp_ids.h"

#include "palkiln/analysis/alignment.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {

Palette RampLayout::with_its_ramps() const {
  Palette result = palette;
  result.ramps.clear();
  for (const auto& [id, ramp] : ramps) result.ramps.push_back(ramp);
  std::ranges::sort(result.ramps, {}, &Ramp::first);
  return result;
}

void RampLayout::update(const LoadedPalette& loaded, std::set<std::string>& taken) {
  const Palette old = std::exchange(palette, loaded.palette);
  // Keep a plain palette's guessed ramps. A new guess could regroup the entries while the user is
  // recolouring them.
  if (is_plain() && old.ramps.empty() && !ramps.empty() && old.transparent == palette.transparent &&
      old.fullbright == palette.fullbright)
    return;
  std::map<std::string, std::string> ids;  // By name.
  for (const auto& [id, ramp] : std::exchange(ramps, {})) ids[ramp.name] = id;
  for (const Ramp& ramp : is_plain() ? with_ramps(palette, loaded.labels).ramps : palette.ramps) {
    std::string id = ramp.name;
    while (!ids.contains(ramp.name) && !taken.insert(id).second) id += '+';
    ramps[ids.emplace(ramp.name, id).first->second] = ramp;
  }
  if (is_plain()) plain_ramps = ramps;
}

EarlierPalette edit_between(const RampLayout& before, const RampLayout& after) {
  if (before.generation != after.generation)
    return {before.palette, align_saves(before.palette, after.palette)};
  // The studio moves no entry of a plain palette, so any grouping of them holds for all its drafts.
  const auto& from = before.is_plain() ? after.plain_ramps : before.ramps;
  const auto& to = after.is_plain() && !before.is_plain() ? before.plain_ramps : after.ramps;
  EntryMap map{.lost = IndexSet::range(0, before.palette.size() - 1)};
  for (const auto& [id, ramp] : from) {
    if (to.contains(id)) map.overrule(std::array{RampPair{ramp.entries(), to.at(id).entries()}});
  }
  return {before.palette, map};
}

}  // namespace palkiln
