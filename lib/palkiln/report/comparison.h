#pragma once

#include <string>
#include <vector>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/analysis/image_quality.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// One way of converting and shading.
struct Variant {
  std::string name;   ///< For programs.
  std::string label;  ///< For people.
  Palette palette;
  Colormap colormap;
  ColormapQuality quality;
};

/// A picture, and what each variant made of it.
struct ComparedPicture {
  std::string name;
  RgbaImage source;  ///< Its alpha is 0 or 255.
  std::vector<IndexedImage> results;
};

/// `[variant][light]`. Pixels count as changed against the first variant.
using Figures = std::vector<std::vector<ImageQuality>>;

struct Comparison {
  std::string title;
  ColormapOptions lighting;
  std::vector<int> lights;        ///< The colormap rows at which pictures are measured, from row 0.
  std::vector<Variant> variants;  ///< Their colormaps have as many rows as each other.

  int shades() const { return variants.front().colormap.height; }
};

Figures measure(const Comparison& comparison, const ComparedPicture& picture);
void accumulate(Figures& total, const Figures& part);

/// An object for each variant. `figures` is empty where there are no pictures.
Json to_json(const Comparison& comparison, const Figures& figures);

}  // namespace palkiln
