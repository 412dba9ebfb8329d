#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/jobs/compare/compare_job.h"
#include "palkiln/report/comparison.h"

namespace palkiln {

// Which variants a comparison has.

/// The options that make one.
struct Recipe {
  std::string name;
  std::string label;
  LoadedPalette palette;
  ConvertOptions convert;
  ColormapOptions colormap;
};

/// The first palette under each metric, Euclidean first; then the way of 1993; then any other
/// palette.
std::vector<Recipe> sheet_recipes(const CompareJob& job, std::span<const LoadedPalette> palettes);

/// Each palette, metric and dither.
std::vector<Recipe> page_conversions(const CompareJob& job,
                                     std::span<const LoadedPalette> palettes);

/// Each palette, metric and solver, starting with Euclidean and nearest.
std::vector<Recipe> page_colormaps(const CompareJob& job, std::span<const LoadedPalette> palettes);

/// Makes recipes' colormaps and measures them, once for all the recipes that share one.
class VariantMaker {
 public:
  Variant make(const Recipe& recipe);

 private:
  std::vector<std::pair<ColormapOptions, Variant>> made_;
};

// The command lines that give a recipe's files.
std::string convert_command_line(const CompareJob& job, const Recipe& recipe);
std::string colormap_command_line(const CompareJob& job, const Recipe& recipe);

}  // namespace palkiln
