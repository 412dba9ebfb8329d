#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "palkiln/atlas/bin.h"
#include "palkiln/atlas/spacing.h"
#include "palkiln/values.h"

namespace palkiln {

struct LayoutOptions {
  PackOptions pack;
  Spacing spacing;
  std::optional<Size> size;  ///< The size of every page. If unset, each is the smallest found.
  Size max_size{4096, 4096};
  bool pot = false;  ///< Sides are powers of two.
  bool square = false;
  bool split_alpha = false;
};

struct Placement {
  int page = 0;
  Rect frame;               ///< The pixels on the page.
  bool is_rotated = false;  ///< By a quarter turn clockwise.

  Size upright_size() const { return is_rotated ? turned(frame.size()) : frame.size(); }
  auto operator<=>(const Placement&) const = default;
};

/// What a layout needs to know of a sprite.
struct LayoutItem {
  std::string name;
  Size size;
  bool is_opaque = false;
  std::string content;    ///< Equal for sprites that may share a rectangle.
  std::string animation;  ///< An animation's frames stay on one page, if they all fit on one.
};

struct Layout {
  std::vector<Size> pages;
  std::vector<Placement> placements;  ///< For each item.
};

/// Throws an Error that names a sprite which fits no page.
Layout lay_out(std::span<const LayoutItem> items, const LayoutOptions& options);

/// The largest page that the options allow.
Size largest_page(const LayoutOptions& options);

/// Throws an Error that names the sprite, if it fits no page.
void check_fits(const LayoutItem& item, const LayoutOptions& options);

/// The placement of a sprite of `size` in `cell`, which was made for the sprite either upright or
/// turned.
Placement placement_in(const Grid& grid, int page, Rect cell, Size size);

}  // namespace palkiln
