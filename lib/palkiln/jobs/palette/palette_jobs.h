#pragma once

#include <string>

#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"
#include "palkiln/values.h"

namespace palkiln {

// Jobs on one palette.

/// A palette that may be named without `-p`.
struct PaletteArgument {
  Path input;  ///< Overrides the palette in `options`.
  PaletteOptions options;

  PaletteOptions settled() const {
    PaletteOptions result = options;
    if (!input.empty()) result.palette = input;
    return result;
  }
};

void add_palette_argument(OptionList& list, PaletteArgument& argument,
                          PaletteUse use = PaletteUse::kMatching);
LoadedPalette load_palette(const PaletteArgument& argument);

/// `bind_job` finds this, and makes it the job's `BoundJob::own_palette`.
template <class Job>
requires std::same_as<decltype(Job::palette), PaletteArgument> Path own_palette(const Job& job) {
  return job.palette.input;
}

/// A palette file to write.
struct PaletteOutput {
  Path path;
  std::string format;  ///< If empty, by the extension.
};

void add_palette_output(OptionList& list, PaletteOutput& output);

/// The format to write. Throws UsageError if neither the format nor the extension settles it.
std::string output_format(const PaletteOutput& output);

/// Encodes the palette as a product's file, with a warning for whatever would be different when the
/// file is read back.
Product write_palette(const Palette& palette, const PaletteOutput& output);

struct PaletteShowJob {
  PaletteArgument palette;
  Path output;  ///< A sheet. If empty, the swatches are text.
};

OptionList options_of(PaletteShowJob& job);
Plan plan(const PaletteShowJob& job);

struct PaletteConvertJob {
  static constexpr bool kSearches = false;

  PaletteArgument palette;
  PaletteOutput output;
  std::vector<Srgb8> tints;  ///< Each tint adds `tint_steps` palettes after the plain one.
  int tint_steps = 8;
  double tint_strength = 0.5;  ///< Of the last step.
};

OptionList options_of(PaletteConvertJob& job);
Plan plan(const PaletteConvertJob& job, const PlanContext& context);

/// A look-up table with which other programs can preview the palette.
struct PaletteLutJob {
  PaletteArgument palette;
  Path output;
  int lut_size = 52;  ///< With 52, the points are exactly 5 sRGB steps apart.
  Metric metric = Metric::kOklabTuned;
};

OptionList options_of(PaletteLutJob& job);
Plan plan(const PaletteLutJob& job);

}  // namespace palkiln
