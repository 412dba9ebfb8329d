#include "palkiln/bake/own_indices.h"

#include <fmt/format.h>

#include "palkiln/base/lists.h"
#include "palkiln/image/holes.h"

namespace palkiln {
namespace {

// The earlier palette that a picture without colours was made with. Null if there is none, or if
// the edits since then have left the picture alone.
const Palette* maker_of(const IndexedPicture& picture, const Palette& palette,
                        std::span<const Palette> earlier) {
  if (picture.palette_crc == 0 || earlier.empty()) return nullptr;
  const IndexSet used = used_indices(picture.texture);
  const bool is_fresh = palette_crc(used, palette) == picture.palette_crc;
  if (is_fresh && (!picture.key || !palette.transparent || picture.key == palette.transparent))
    return nullptr;
  for (auto old = earlier.rbegin(); old != earlier.rend(); ++old) {
    if (palette_crc(used, *old) == picture.palette_crc &&
        (!is_fresh || old->transparent == picture.key))
      return &*old;
  }
  return nullptr;
}

// People keep indices so that art takes on a recoloured entry. They seldom expect it to stay behind
// when a ramp moves later.
Warnings warn_of_moved_entries(const IndexedPicture& picture, const Palette& palette) {
  const EntryMap map = follow_table(picture.colors, palette);
  IndexSet moved;
  for (const std::uint8_t index : (used_indices(picture.texture) & map.followed).indices()) {
    if (map.to[index] != index) moved.insert(index);
  }
  if (moved.empty()) return {};
  return {{Warning::Kind::kMismatch,
           fmt::format(
               "the palette has moved the colours of its indices {}, and with --keep-indices their "
               "pixels do not follow; `palette remap` can carry them along",
               moved.to_string())}};
}

}  // namespace

OwnIndices read_own_indices(IndexedPicture& picture, const Palette& palette,
                            const ConvertOptions& options,
                            std::span<const Palette> earlier_palettes, Warnings& warnings) {
  cut_implied_holes(picture, palette);
  OwnIndices own{unchanged_map(), picture.colors};
  if (!picture.colors.empty()) {
    if (!options.keep_indices) {
      own.map = follow_table(picture.colors, palette);
    } else {
      if (palette.transparent) own.map.holes.insert(*palette.transparent);
      append(warnings, warn_of_moved_entries(picture, palette));
    }
  } else if (options.keep_indices) {
    own.are_final = true;
  } else if (const Palette* maker = maker_of(picture, palette, earlier_palettes)) {
    own = {follow_edit(*maker, palette), colors_of(*maker)};
  } else {
    append(warnings, check_fresh(picture, palette));
    own.are_final = true;
  }
  if (own.are_final) own.colors = colors_of(palette);

  for (std::size_t index = 0; index < std::min<std::size_t>(own.colors.size(), kPaletteSize);
       ++index) {
    Rgba8& color = own.colors[index];
    if (color.a < options.alpha_threshold || color.rgb() == options.color_key) {
      // These become holes by their colour, so that must stay as the file has it.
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
