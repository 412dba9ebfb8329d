#pragma once

#include <span>

#include "palkiln/base/warning.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// Looks at a picture's rows as they pass, for signs that its holes will not be as they were meant.
class Survey {
 public:
  explicit Survey(Size size) : size_(size) {}

  /// Takes the rows from top to bottom.
  void see(int y, std::span<const Rgba8> pixels);

  /// `result` is what the picture was matched to. The colours in `keys` were made holes.
  Warnings findings(const IndexedImage& result, std::span<const std::optional<Srgb8>> keys) const;

 private:
  Size size_;
  bool is_blank_ = true;           // Every alpha so far is 0.
  std::optional<Rgba8> backdrop_;  // A top corner, if it has a colour that is used for holes.
  std::size_t border_ = 0, backdrop_on_border_ = 0;
  bool has_figure_ = false;  // Anything but the backdrop.
};

}  // namespace palkiln
