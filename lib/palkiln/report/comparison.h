#pragma once

#include <string>
#include <vector>

#include "palkiln/analysis/colormap_quality.h"
#include "palkiln/analysis/image_quality.h"
#include "palkiln/analysis/material_use.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// One way of converting and shading.
struct Variant {
  std::string name;   ///< Identifies the variant in JSON.
  std::string label;  ///< Its heading on a sheet.
  std::string about;  ///< A few words that explain the heading.
  Palette palette;
  Shades shades;
  ColormapQuality quality;
  ColormapOptions lighting;  ///< Each variant is judged against the light that it aims at.
  MaterialUses materials;    ///< Over the pictures that were measured.
};

/// A picture, and what each variant made of it.
struct ComparedPicture {
  std::string name;
  RgbaImage source;  ///< The picture just before matching. Its alpha is 0 or 255.
  std::vector<IndexedImage> results;
  std::optional<Figure> figure;  ///< Set for a render with passes.
};

/// Indexed as `[variant][light]`. A pixel counts as changed if it differs from the first variant's.
using Figures = std::vector<std::vector<ImageQuality>>;

struct Comparison {
  std::string title;
  ColormapOptions lighting;
  std::vector<int> lights;        ///< The colormap rows at which pictures are measured, from row 0.
  std::vector<Variant> variants;  ///< Their colormaps have as many rows as each other.

  int shades() const { return variants.front().shades.count(); }
};

Figures measure(const Comparison& comparison, const ComparedPicture& picture);
void accumulate(Figures& total, const Figures& part);

/// The mean ΔE of one variant's figures: at full light, and over all the other lights.
double error_in_light(const std::vector<ImageQuality>& lights);
double error_in_shadow(const std::vector<ImageQuality>& lights);

/// An object for each variant. `figures` is empty where there are no pictures.
Json to_json(const Comparison& comparison, const Figures& figures);

}  // namespace palkiln
