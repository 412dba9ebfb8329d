#pragma once

#include <optional>

#include "palkiln/values.h"

namespace palkiln {

/// The room that sprites keep around them, in pixels.
struct Spacing {
  /// Between sprites. By default 2, or 0 with mips, where the extrusion keeps sprites apart.
  std::optional<int> padding;
  int border = 0;   ///< At the page's edges.
  int extrude = 0;  ///< Edge pixels repeated.
  int align = 1;    ///< Each sprite's corner is on a multiple of this.
  int block = 1;    ///< The side of a compression block, which no two sprites share.
  int levels = 1;
};

/// Converts between pixels and the units that the packers work in. A sprite with its spacing
/// becomes a cell, and a page becomes a bin. Cells may touch anywhere in a bin, and their sprites
/// still keep every gap and alignment.
class Grid {
 public:
  explicit Grid(const Spacing& spacing);

  Size cell_for(Size sprite) const;
  std::size_t pixels_of(Size cell) const { return cell.area() * unit_ * unit_; }

  /// `stored` is the sprite's size as it lies on the page.
  Rect frame_in(Rect cell, Size stored) const;

  /// The cell whose sprite would lie at `frame`; nothing if there is no such cell.
  std::optional<Rect> cell_around(Rect frame) const;

  /// The frame with its extrusion. At every level it is whole texels.
  Rect painted_around(Rect frame) const;

  Size bin_for(Size page) const;

  /// The smallest page whose bin holds `extent`.
  Size page_for(Size extent) const;

 private:
  int texel_;  // The side of a texel of the last level.
  int padding_, extrude_, unit_, lead_, first_, border_;
};

}  // namespace palkiln
