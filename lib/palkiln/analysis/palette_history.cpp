#include "palkiln/analysis/palette_history.h"

#include <algorithm>

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/text.h"
#include "palkiln/palette/key_colors.h"

namespace palkiln {
namespace {

// True if a picture's colour table is `palette`. Programs may cut a table short, pad it, and give a
// clear entry any colour.
bool is_table_of(std::span<const Rgba8> colors, const Palette& palette) {
  const bool is_padded = std::ssize(colors) <= palette.size() ||
                         std::ranges::all_of(colors.subspan(palette.size()), [&](Rgba8 color) {
                           return color.rgb() == colors.back().rgb();
                         });
  for (int index = 0; index < std::min<int>(palette.size(), colors.size()); ++index) {
    if (colors[index].a != 0 && colors[index].rgb() != palette[index]) return false;
  }
  return is_padded;
}

// The index that was the key in `before`, which a colour table does not record. It is the entry
// that has moved to the present key. But if the present key's index held a key colour and no longer
// does, it is that index.
std::optional<std::uint8_t> find_key(const Palette& before, const Palette& after,
                                     const EntryMap& map) {
  if (!after.transparent) return std::nullopt;
  const std::uint8_t key = *after.transparent;
  if (is_plainly_a_key(before[key]) && !is_plainly_a_key(after[key])) return key;
  for (const std::uint8_t index : map.followed.indices()) {
    const bool may_be_chance = index != key && (after[key] == kBlack || after[key] == kWhite);
    const bool looks_it = before[index] == after[key] || is_plainly_a_key(before[index]);
    if (map.to[index] == key && !may_be_chance && looks_it) return index;
  }
  return std::nullopt;
}

// Maps each colour of a table to the entry of `palette` that has it. Returns nothing if `palette`
// lacks any of the colours, apart from black and clear ones.
std::optional<EntryMap> places_in(std::span<const Rgba8> colors, const Palette& palette) {
  EntryMap map;
  for (std::size_t index = 0; index < std::min<std::size_t>(colors.size(), kPaletteSize); ++index) {
    const auto found = std::ranges::find(palette.colors, colors[index].rgb());
    if (found != palette.colors.end())
      map.follow(index, static_cast<double>(found - palette.colors.begin()));
    if (found == palette.colors.end() && colors[index].a != 0 && colors[index].rgb() != kBlack)
      return std::nullopt;
  }
  return map;
}

EarlierPalette with_key_as_holes(EarlierPalette state) {
  if (state.palette.transparent) state.map.holes.insert(*state.palette.transparent);
  return state;
}

}  // namespace

IndexSet PaletteHistory::ramp_in(const Palette& palette, std::string_view name) {
  IndexSet entries;
  for (const Ramp& ramp : palette.ramps) {
    if (ramp.name == name) return ramp.entries();
    if (to_lower(ramp.name) == to_lower(name)) entries = ramp.entries();
  }
  return entries;
}

EarlierPalette PaletteHistory::state_of(std::span<const Rgba8> colors) const {
  EarlierPalette own;
  for (const Rgba8 color : colors.first(std::min<std::size_t>(colors.size(), kPaletteSize)))
    own.palette.colors.push_back(color.rgb());

  const auto is_exact = [&](const Palette& state) { return state.colors == own.palette.colors; };
  const auto is_table = std::bind_front(is_table_of, colors);
  // A table that fits the present palette may still be exactly an earlier state, which differs only
  // in its padding. The earlier state then wins.
  if (is_table(present_) && (is_exact(present_) || find_state(is_exact) == nullptr)) {
    for (int index = 0; index < std::min(own.palette.size(), present_.size()); ++index)
      own.map.follow(index, index);
    if (present_.transparent < own.palette.size() &&
        own.palette[present_.transparent.value_or(0)] == present_[present_.transparent.value_or(0)])
      own.palette.transparent = present_.transparent;
    return with_key_as_holes(own);
  }
  if (const EarlierPalette* state = find_state(is_table)) return with_key_as_holes(*state);

  // An optimiser leaves out the colours that a picture does not use, and sorts the rest.
  const auto has_all = [&](const Palette& state) { return places_in(colors, state).has_value(); };
  if (const EarlierPalette* state = has_all(present_) ? nullptr : find_state(has_all)) {
    const EntryMap places = *places_in(colors, state->palette);
    own.map = compose(places, state->map);
    for (const std::uint8_t index : places.followed.indices()) {
      if (places.to[index] == state->palette.transparent) own.map.holes.insert(index);
      if (state->palette.fullbright.contains(places.to[index]))
        own.palette.fullbright.insert(index);
    }
    return own;
  }

  own.map = align_if_related(own.palette, present_);
  own.palette.transparent = find_key(own.palette, present_, own.map);
  if (!are_related(own.palette, present_)) return with_key_as_holes(own);
  own.palette.fullbright = present_.fullbright;  // A colour table does not record fullbrights.
  return with_key_as_holes(discover(own));
}

}  // namespace palkiln
