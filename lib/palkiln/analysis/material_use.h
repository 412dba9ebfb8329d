// Which ramps the materials of a render ended up in.
#pragma once

#include <map>

#include "palkiln/image/figure.h"
#include "palkiln/image/image.h"

namespace palkiln {

/// How many pixels of one material went into each ramp, by the ramp's name or else its entries.
struct MaterialUse {
  std::map<std::string, std::uint64_t> pixels;

  /// The most used first.
  std::vector<std::string> ramps() const;
  /// The percentage of the pixels that went into the most used ramp. Requires some pixel.
  double one_ramp_percent() const;
};

/// By the material's name. A material that no pixel shows is left out.
using MaterialUses = std::map<std::string, MaterialUse>;

/// `image` is `figure` converted to indices, and has the same size. With `only_unmixed`, a pixel
/// counts only if it lies wholly on one material, which is fair to a picture that was matched by
/// its colours.
MaterialUses count_material_uses(const Figure& figure, const IndexedImage& image,
                                 const Palette& palette, bool only_unmixed);

void accumulate(MaterialUses& total, const MaterialUses& part);

}  // namespace palkiln
