#include "palkiln/bake/own_indices.h"

#include <fmt/format.h>

#include "palkiln/base/lists.h"
#include "palkiln/image/holes.h"

namespace palkiln {
namespace {

// People give `--keep-indices` so that art takes on the new colour of a recoloured entry. They
// seldom expect the art to stay behind when a ramp moves later.
Warnings warn_of_moved_entries(const IndexedPicture& picture, const EntryMap& map) {
  IndexSet moved;
  for (const std::uint8_t index : (used_indices(picture.texture) & map.followed).indices()) {
    if (map.to[index] != index) moved.insert(index);
  }
  if (moved.empty()) return {};
  return {
      {Warning::Kind::kMismatch,
       Message::format("the palette has moved the colours of its indices {}, and with {} their "
                       "pixels do not follow; without it they follow moves and take new colours",
                       moved.to_string(), Flag("--keep-indices"))}};
}

// Makes holes of the indices that `--map` sends to the key, whatever palette the picture was made
// for, and returns the other moves. If the palette has no key, a move to 255 makes holes. But for a
// picture from an earlier palette, that may be a real move to entry 255, so it is returned too.
std::vector<RampPair> cut_mapped_holes(IndexedPicture& picture, const Palette& palette,
                                       const ConvertOptions& options, bool is_earlier) {
  const int key = palette.transparent ? *palette.transparent : is_earlier ? -1 : kPaletteSize - 1;
  std::vector<RampPair> others;
  for (const RampPair& move : options.map) {
    if (move.to.size() != 1 || move.to.indices()[0] != key) {
      others.push_back(move);
      continue;
    }
    for (std::vector<IndexedImage>& level : picture.texture.levels) {
      for (IndexedImage& layer : level) cut_holes(layer, move.from);
    }
    if (!picture.key) picture.key = palette.transparent;
  }
  return others;
}

Warnings warn_of_idle_moves(const IndexedPicture& picture, std::span<const RampPair> moves) {
  const auto touches_it = [used = used_indices(picture.texture)](const RampPair& move) {
    return !(move.from & used).empty();
  };
  if (std::ranges::none_of(moves, touches_it)) return {};
  return {{Warning::Kind::kIdleOption,
           Message::format("{} tells of an earlier palette, and this has none, so its indices "
                           "stayed; {} turns one ramp into another",
                           Flag("--map"), Flag("--swap"))}};
}

}  // namespace

void give_colors(IndexedPicture& picture, const Palette& made_with) {
  check_fresh(picture, made_with);
  cut_implied_holes(picture, made_with);
  picture.marks_holes = true;
  picture.colors = colors_of(made_with);
}

OwnIndices read_own_indices(IndexedPicture& picture, const Palette& palette,
                            const ConvertOptions& options, const PaletteHistory& history,
                            Warnings& warnings) {
  cut_implied_holes(picture, picture.made_with != nullptr ? picture.made_with->palette : palette);
  OwnIndices own{unchanged_map(), picture.colors};
  std::optional<EarlierPalette> made_with;
  if (!picture.colors.empty()) {
    made_with = history.state_of(picture.colors);
    // Under `--transparent none`, an entry that other jobs take for the key is a colour.
    if (!palette.transparent) made_with->map.holes = made_with->map.holes - made_with->map.followed;
  } else if (picture.made_with != nullptr) {
    made_with = *picture.made_with;
    own.colors = colors_of(made_with->palette);
  } else if (!options.keep_indices) {
    check_fresh(picture, palette);
  }

  const bool is_earlier = made_with && made_with->palette.colors != palette.colors;
  const std::vector<RampPair> moves = cut_mapped_holes(picture, palette, options, is_earlier);
  if (!is_earlier && !moves.empty()) append(warnings, warn_of_idle_moves(picture, moves));
  if (!made_with || options.keep_indices) {
    if (made_with) append(warnings, warn_of_moved_entries(picture, made_with->map));
    own.are_final = picture.colors.empty();
    if (palette.transparent && !own.are_final) own.map.holes.insert(*palette.transparent);
  } else {
    if (is_earlier) made_with->map.overrule(moves);
    if (!made_with->map.doubts.empty() && !options.keep_colors)
      made_with->map.check_settled(used_indices(picture.texture));
    own.map = fit_to(made_with->map, made_with->palette, palette, options.keep_colors);
  }
  if (own.are_final) own.colors = colors_of(palette);

  for (std::size_t index = 0; index < std::min<std::size_t>(own.colors.size(), kPaletteSize);
       ++index) {
    Rgba8& color = own.colors[index];
    if (color.a < (options.soft_alpha ? 1 : options.alpha_threshold) ||
        color.rgb() == options.color_key) {
      // Such pixels become holes by their colour, so the colour must stay as the file has it.
      own.map.lost.erase(index);
    } else if (own.map.followed.contains(index)) {
      color = with_alpha(palette[own.map.to[index]], color.a);
    }
  }
  for (IndexedImage& layer : picture.texture.levels[0]) cut_holes(layer, own.map.holes);
  append(warnings, warn_of_lost_entries(picture.texture, own.map.lost));

  if (options.only && !options.keep_indices) {
    own.are_final = own.are_final && (used_indices(picture.texture) - *options.only).empty();
    for (const std::uint8_t index : own.map.followed.indices()) {
      if (!options.only->contains(own.map.to[index])) own.map.followed.erase(index);
    }
  }
  return own;
}

}  // namespace palkiln
