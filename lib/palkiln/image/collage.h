#pragma once

#include <optional>
#include <vector>

#include "palkiln/image/blending.h"
#include "palkiln/image/picture.h"

namespace palkiln {

/// A pixel that remembers its palette index for as long as nothing has tinted it. Otherwise `index`
/// is -1.
struct Ink {
  Rgba8 color;
  std::int16_t index = -1;

  void cover_with(Ink above, Blending mode = Blending::kNormal, int opacity = 255) {
    const Rgba8 result = lay_over(color, above.color, mode, opacity);
    if (result == above.color && above.color.a != 0) {
      index = above.index;
    } else if (result != color) {
      index = -1;
    }
    color = result;
  }
};

/// Layers or frames, laid over one another.
using Collage = Raster<Ink>;

/// The pixels of a picture that is in memory, and has colours of its own.
Collage collage_of(const Picture& picture);

/// An indexed picture if each visible pixel still has its entry's colour in `palette`, and true
/// colour otherwise. Empty pixels get the index `clear`, if no pixel that shows has it.
Picture flatten(const Collage& collage, std::vector<Rgba8> palette,
                std::optional<std::uint8_t> clear, std::optional<Point> origin = {});

}  // namespace palkiln
