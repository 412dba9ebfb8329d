#include "palkiln/analysis/palette_history.h"

#include <algorithm>

#include "palkiln/analysis/alignment.h"
#include "palkiln/palette/key_colors.h"

namespace palkiln {
namespace {

// Programs cut a table short, pad it, and give a clear entry any colour.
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

// A colour table does not say which entry was the key. It is the entry that has moved to the key,
// unless the key's index held a key colour and no longer does.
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

// The entry of `palette` for each colour of a table; nothing unless it has them all.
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

PaletteHistory::PaletteHistory(Palette present, std::vector<EarlierPalette> earlier,
                               std::vector<RampPair> moves)
    : present_(std::move(present)), earlier_(std::move(earlier)), moves_(std::move(moves)) {}

const EarlierPalette& PaletteHistory::use(const EarlierPalette& state) const {
  const std::scoped_lock lock(mutex_);
  in_use_.insert(&state - earlier_.data());
  return state;
}

EarlierPalette PaletteHistory::state_of(std::span<const Rgba8> colors) const {
  EarlierPalette own;
  for (const Rgba8 color : colors.first(std::min<std::size_t>(colors.size(), kPaletteSize)))
    own.palette.colors.push_back(color.rgb());

  const auto known = std::ranges::find_if(
      earlier_, [&](const EarlierPalette& state) { return is_table_of(colors, state.palette); });
  const bool is_exact = known != earlier_.end() && known->palette.colors == own.palette.colors &&
                        own.palette.colors != present_.colors;
  if (is_table_of(colors, present_) && !is_exact) {
    for (int index = 0; index < std::min(own.palette.size(), present_.size()); ++index)
      own.map.follow(index, index);
    if (present_.transparent < own.palette.size() &&
        own.palette[present_.transparent.value_or(0)] == present_[present_.transparent.value_or(0)])
      own.palette.transparent = present_.transparent;
    return with_key_as_holes(own);
  }
  if (known != earlier_.end()) return with_key_as_holes(use(*known));
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = discovered_.find(own.palette.colors); found != discovered_.end())
      return with_key_as_holes(found->second);
  }

  // An optimiser leaves out the colours that a picture does not use, and sorts the rest.
  for (const EarlierPalette& state :
       places_in(colors, present_) ? std::span<const EarlierPalette>() : earlier_) {
    const std::optional<EntryMap> places = places_in(colors, state.palette);
    if (!places) continue;
    own.map = compose(*places, use(state).map);
    own.map.question = state.map.question;
    for (const std::uint8_t index : places->followed.indices()) {
      if (places->to[index] == state.palette.transparent) own.map.holes.insert(index);
      if (state.palette.fullbright.contains(places->to[index]))
        own.palette.fullbright.insert(index);
    }
    return own;
  }

  own.map = align_if_related(own.palette, present_);
  if (!own.map.doubts.empty()) own.map.overrule(moves_);
  own.palette.transparent = find_key(own.palette, present_, own.map);
  if (are_related(own.palette, present_)) {
    own.palette.fullbright = present_.fullbright;  // Nothing says where they were.
    const std::scoped_lock lock(mutex_);
    discovered_.emplace(own.palette.colors, own);
  }
  return with_key_as_holes(own);
}

const EarlierPalette* PaletteHistory::state_of(const IndexedPicture& picture) const {
  // A move of the key alone leaves the CRC as it was.
  const bool is_fresh = fits_crc(picture, present_);
  if (picture.palette_crc == 0 ||
      (is_fresh && (!picture.key || !present_.transparent || picture.key == present_.transparent)))
    return nullptr;
  for (const EarlierPalette& state : earlier_) {
    if (fits_crc(picture, state.palette) && (!is_fresh || state.palette.transparent == picture.key))
      return &use(state);
  }
  return nullptr;
}

bool PaletteHistory::is_ambiguous(const IndexedPicture& picture) const {
  std::optional<Bytes> reading;
  if (fits_crc(picture, present_)) reading = picture.crc_entries.indices();
  for (const EarlierPalette& state : earlier_) {
    if (!fits_crc(picture, state.palette) || !(picture.crc_entries - state.map.followed).empty())
      continue;
    Bytes indices = picture.crc_entries.indices();
    for (std::uint8_t& index : indices) index = state.map.to[index];
    if (reading && *reading != indices) return true;
    reading = indices;
  }
  return false;
}

bool PaletteHistory::is_in_use(std::size_t position) const {
  const std::scoped_lock lock(mutex_);
  return in_use_.contains(position);
}

std::vector<EarlierPalette> PaletteHistory::discovered() const {
  const std::scoped_lock lock(mutex_);
  std::vector<EarlierPalette> states;
  for (const auto& [colors, state] : discovered_) states.push_back(state);
  return states;
}

}  // namespace palkiln
