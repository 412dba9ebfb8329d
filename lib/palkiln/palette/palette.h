#pragma once

#include <optional>
#include <vector>

#include "palkiln/color/srgb.h"
#include "palkiln/palette/index_set.h"

namespace palkiln {

inline constexpr int kPaletteSize = 256;

/// Up to 256 colours, in an order that nothing here changes, and the parts that some of them play.
struct Palette {
  std::vector<Srgb8> colors;
  std::optional<std::uint8_t> transparent;  ///< Stands for a hole. May lie past the last colour.
  IndexSet excluded;                        ///< Never chosen for a pixel or a shade.
  IndexSet fullbright;                      ///< Glow: never shaded, nor chosen as a shade.

  int size() const { return static_cast<int>(colors.size()); }

  /// An entry's colour; black for an index past the end.
  Srgb8 operator[](std::uint8_t index) const { return index < size() ? colors[index] : kBlack; }

  /// The entries that show as a colour: all but the transparent one.
  IndexSet visible() const {
    IndexSet set = IndexSet::range(0, size() - 1);
    if (transparent) set.erase(*transparent);
    return set;
  }

  /// The entries that a colour may be matched to.
  IndexSet usable() const { return visible() - excluded - fullbright; }

  /// The entries that a colour under a glow mask may be matched to.
  IndexSet glowing() const { return (visible() - excluded) & fullbright; }

  bool operator==(const Palette&) const = default;
};

}  // namespace palkiln
