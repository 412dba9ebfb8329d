
#include <algorithm>
#include <mutex>
#include <vector>

#include "palkiln/analysis/histogram.h"
#include "palkiln/analysis/palette_fit.h"
#include "palkiln/bake/prepare.h"
#include "palkiln/core.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/palette/palette_jobs.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// Makes a palette from pictures.
struct PaletteFitJob {
  std::vector<Path> inputs;
  PaletteOutput output;
  int colors = kPaletteSize;
  IndexSet keep;
  PaletteOptions palette;  ///< Needed for `keep`, and for pictures that hold no colours.
  ColormapOptions shading;
  ConvertOptions convert;
};

namespace {

// The colours of `inputs` as they would be matched.
Histogram count_colors(const InputSet& inputs, const std::optional<LoadedPalette>& palette,
                       const ConvertOptions& options, Product& product) {
  Histogram histogram;
  std::mutex mutex;
  for_each_picture(inputs, product, [&](std::size_t i, Warnings& warnings) {
    const PreparedFile file = load_colors(inputs[i], palette, options, {{kKeyPink}, 0});
    warnings = file.warnings;
    const Layer& layer = file.layers[0];
    const std::scoped_lock lock(mutex);
    histogram.add(layer.colors(), layer.keying());
  });
  return histogram;
}

// The new palette's transparent index: the one that the user or the engine gives; else, with
// `--keep`, that of the base palette; else, if the pictures have holes, the last entry that is not
// kept.
std::optional<std::uint8_t> choose_transparent(const PaletteFitJob& job, const Palette& base,
                                               bool has_holes) {
  if (!job.palette.transparent.automatic || job.palette.engine)
    return make_palette({}, job.palette).transparent;
  if (!job.keep.empty() && base.transparent && *base.transparent < job.colors)
    return base.transparent;
  const Bytes open = (IndexSet::range(0, job.colors - 1) - job.keep).indices();
  return has_holes && !open.empty() ? std::optional(open.back()) : std::nullopt;
}

Product fit(const PaletteFitJob& job, const InputSet& pictures,
            const std::optional<LoadedPalette>& base) {
  Product reading;
  const Histogram histogram = count_colors(pictures, base, job.convert, reading);
  if (!reading.errors.empty()) return reading;  // A palette that misses some of the art is a trap.

  FitOptions options{job.colors, base ? base->palette : make_palette({}, job.palette), job.keep,
                     job.shading, output_format(job.output) == "ramps"};
  options.base.transparent = choose_transparent(job, options.base, histogram.has_holes());
  const Palette palette = fit_palette(histogram, options);
  Product product = write_palette(palette, job.output);
  product.warnings.insert(product.warnings.begin(), reading.warnings.begin(),
                          reading.warnings.end());
  product.summary += palette.transparent
                         ? fmt::format(", with transparent index {}", *palette.transparent)
                         : ", with no transparent index";
  product.figures.emplace_back("transparent", palette.transparent);
  return product;
}

}  // namespace

OptionList options_of(PaletteFitJob& job) {
  OptionList list;
  list.inputs(job.inputs, "Files, folders and globs").is_required = true;
  add_palette_output(list, job.output);
  list.integer("colors", job.colors, 2, kPaletteSize,
               "Entries in all, with those kept and the key");
  list.add("keep", job.keep, ranges_syntax(), "Entries of -p that stay as they are");
  add_palette_options(list, job.palette);
  add_shade_target_options(list, job.shading, 1);
  add_read_options(list, job.convert);
  add_adjustment_options(list, job.convert);
  return list;
}

Plan plan(const PaletteFitJob& job, const PlanContext& context) {
  output_format(job.output);
  // In a project this job may inherit, as its palette, the very file that it makes, which is then
  // not read. Outside a project, a palette that exists is an input, which the output must not
  // replace.
  const Path& named = job.palette.palette;
  const bool is_own_output = !named.empty() && real_path(named) == real_path(job.output.path) &&
                             (context.project_folder || !file_status(named));
  const bool has_base = !job.keep.empty() || (!named.empty() && !is_own_output);
  const std::optional<LoadedPalette> loaded =
      has_base ? std::optional(load_palette(job.palette)) : std::nullopt;
  const int room = std::min(job.colors, loaded ? loaded->palette.size() : 0);
  if (const IndexSet outside = job.keep - IndexSet::range(0, room - 1); !outside.empty()) {
    throw UsageError("{}: {} is past the end of {}, or of {}", Flag("--keep"), outside.to_string(),
                     Flag("-p"), Flag("--colors", job.colors));
  }
  check_options(job.convert);
  const InputSet pictures(job.inputs,
                          {.read = read_options(job.convert), .selection = context.selection});
  return single_step(
      loaded, {.output = job.output.path, .make = [=] { return fit(job, pictures, loaded); }},
      pictures);
}

BoundJob bind_palette_fit_job() { return bind_job<PaletteFitJob>(); }

}  // namespace palkiln
