// Which variants a comparison has.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/jobs/compare/compare_job.h"
#include "palkiln/report/comparison.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

/// The options that make one variant.
struct Treatment {
  std::string name, label, about;  ///< As in Variant.
  LoadedPalette palette;
  ConvertOptions convert;
  ColormapOptions colormap;
  /// Set if the job has an engine, and that engine can load a table with these options.
  std::optional<Engine> engine;
  bool is_by_material = false;  ///< Some picture has materials, and they are drawn in their ramps.
};

/// The job's own options, under `metric`.
Treatment treatment_for(const CompareJob& job, const LoadedPalette& palette, Metric metric);

/// The first palette under each metric, Euclidean first; then the classic colormap, as games of
/// 1993 made it; then any other palette. If some picture `has_materials`, each metric is tried by
/// colour and by material.
std::vector<Treatment> sheet_treatments(const CompareJob& job,
                                        std::span<const LoadedPalette> palettes,
                                        bool has_materials);

/// A treatment for each palette, metric and dither. If some picture `has_materials`, each is tried
/// by colour and by material.
std::vector<Treatment> page_conversions(const CompareJob& job,
                                        std::span<const LoadedPalette> palettes,
                                        bool has_materials);

/// For each palette: the job's colormap, those that differ from it in one option, and the classic
/// kind under each metric and a few hue shifts. Every mix of the options would take far too long.
std::vector<Treatment> page_colormaps(const CompareJob& job,
                                      std::span<const LoadedPalette> palettes);

/// Makes the treatments' colormaps and measures them, once for all the treatments that share one.
std::vector<Variant> make_variants(std::span<const Treatment> treatments);

}  // namespace palkiln
