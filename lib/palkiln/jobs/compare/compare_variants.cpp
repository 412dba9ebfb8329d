#include "palkiln/jobs/compare/compare_variants.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "palkiln/base/parallel.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/options/spellings.h"

namespace palkiln {
namespace {

constexpr auto kMetricLabels = std::to_array<Named<Metric>>({
    {"Euclidean", Metric::kEuclidean},
    {"Oklab", Metric::kOklab},
    {"Tuned Oklab", Metric::kOklabTuned},
});

void set_colormap(Treatment& treatment, const CompareJob& job, const ColormapOptions& options) {
  const bool has_any_rows = job.palette.engine == Engine::kBuild;
  const bool fits = options.phases == 1 && (options.shades == 32 || has_any_rows);
  treatment.colormap = options;
  treatment.engine = fits ? job.palette.engine : std::nullopt;
}

std::string describe(const ColormapOptions& options) {
  const std::string shift = !options.hue_shift       ? "usual shift"
                            : options.hue_shift == 0 ? "no shift"
                                                     : fmt::format("shift {}", *options.hue_shift);
  return fmt::format("{}, {}{}", name_of(options.solver, kSolverNames), shift,
                     options.phases == 2 ? ", 2 phases" : "");
}

std::vector<Treatment> each_palette_and_metric(const CompareJob& job,
                                               std::span<const LoadedPalette> palettes) {
  std::vector<Treatment> treatments;
  for (const LoadedPalette& palette : palettes) {
    for (const auto& metric : kMetricLabels)
      treatments.push_back(treatment_for(job, palette, metric.value));
  }
  return treatments;
}

Treatment by_color(Treatment treatment) {
  treatment.convert.material = {{"*"}};
  std::tie(treatment.convert.tones, treatment.convert.lines) = std::tuple(std::nullopt, false);
  return treatment;
}

// Doubles each treatment: first a copy that matches by colour and ignores materials, then the
// treatment itself.
std::vector<Treatment> in_both_ways(const std::vector<Treatment>& treatments) {
  std::vector<Treatment> both;
  for (const Treatment& treatment : treatments) {
    both.push_back(by_color(treatment));
    both.back().name += " by color";
    both.back().label += " by colour";
    both.push_back(treatment);
    both.back().label += " by material";
    both.back().is_by_material = true;
  }
  return both;
}

// Replaces each of `all` by a copy for each of the `values` of one option.
template <class Value>
void vary(std::vector<ColormapOptions>& all, Value ColormapOptions::*option, const auto& values) {
  for (ColormapOptions& options : std::exchange(all, {})) {
    for (const Value& value : values) {
      options.*option = value;
      all.push_back(options);
    }
  }
}

Shades shades_of(const Treatment& treatment) {
  const Palette& palette = treatment.palette.palette;
  return fading_rows(make_colormap_file(palette, treatment.engine, treatment.colormap),
                     treatment.engine, treatment.colormap.phases);
}

}  // namespace

Treatment treatment_for(const CompareJob& job, const LoadedPalette& palette, Metric metric) {
  Treatment treatment{std::string(name_of(metric, kMetricNames)),
                      std::string(name_of(metric, kMetricLabels)), describe(job.colormap), palette,
                      job.convert};
  set_colormap(treatment, job, job.colormap);
  treatment.convert.metric = treatment.colormap.metric = metric;
  return treatment;
}

std::vector<Treatment> sheet_treatments(const CompareJob& job,
                                        std::span<const LoadedPalette> palettes,
                                        bool has_materials) {
  std::vector<Treatment> treatments = each_palette_and_metric(job, palettes.first(1));
  if (has_materials) treatments = in_both_ways(treatments);

  Treatment& old = treatments.emplace_back(Treatment(treatments[0]));
  set_colormap(old, job, classic_options(old.colormap));
  old.name = "classic";
  old.label = "Classic (Euclidean)";
  old.about = describe(old.colormap);

  for (const LoadedPalette& palette : palettes.subspan(1)) {
    Treatment& other = treatments.emplace_back(treatment_for(job, palette, job.metric));
    other.name = "against";
    other.is_by_material = has_materials;
    other.about = other.label;
    other.label = Path(palette.name).filename().string();
  }
  return treatments;
}

std::vector<Treatment> page_conversions(const CompareJob& job,
                                        std::span<const LoadedPalette> palettes,
                                        bool has_materials) {
  std::vector<Treatment> treatments;
  for (const Treatment& plain : each_palette_and_metric(job, palettes)) {
    for (const Named<Dither>& dither : kDitherNames) {
      Treatment& treatment = treatments.emplace_back(plain);
      treatment.convert.dither = dither.value;
      if (dither.value != Dither::kNone) treatment.name += fmt::format(" {}", dither.name);
      if (treatment.palette.name != palettes[0].name) treatment.name += " against";
    }
  }
  return has_materials ? in_both_ways(treatments) : treatments;
}

std::vector<Treatment> page_colormaps(const CompareJob& job,
                                      std::span<const LoadedPalette> palettes) {
  const ColormapOptions usual;
  std::vector<Treatment> treatments;
  for (const Treatment& plain : each_palette_and_metric(job, palettes)) {
    const ColormapOptions& own = plain.colormap;
    const std::set<std::optional<double>> shifts{0.0, usual.hue_shift, 2 * kUsualHueShift,
                                                 own.hue_shift};
    std::vector<ColormapOptions> all = {classic_options(own)};
    all[0].metric = own.metric;
    vary(all, &ColormapOptions::hue_shift, shifts);
    const auto vary_alone = [&](auto option, const auto& values) {
      std::vector<ColormapOptions> more = {own};
      vary(more, option, values);
      std::ranges::copy_if(more, std::back_inserter(all),
                           [&](const auto& one) { return std::ranges::count(all, one) == 0; });
    };
    vary_alone(&ColormapOptions::solver, std::array{Solver::kNearest, own.solver});
    if (own.metric == job.metric) {
      vary_alone(&ColormapOptions::solver, std::array{Solver::kRamp});
      vary_alone(&ColormapOptions::hue_shift, shifts);
      vary_alone(&ColormapOptions::phases, std::array{1, 2});
      vary_alone(&ColormapOptions::shade_into, std::array{usual.shade_into});
      if (own.solver == Solver::kRamp)
        vary_alone(&ColormapOptions::keep_detail, std::array{0.0, usual.keep_detail});
    }
    for (const ColormapOptions& options : all)
      set_colormap(treatments.emplace_back(plain), job, options);
  }
  return treatments;
}

std::vector<Variant> make_variants(std::span<const Treatment> treatments) {
  const auto first_like = [&](const Treatment& treatment) -> std::size_t {
    const auto has_its_table = [&](const Treatment& other) {
      return other.colormap == treatment.colormap &&
             other.palette.palette == treatment.palette.palette;
    };
    return std::ranges::find_if(treatments, has_its_table) - treatments.begin();
  };
  std::vector<Variant> variants(treatments.size());
  parallel_for(treatments.size(), [&](std::size_t i) {
    if (first_like(treatments[i]) != i) return;
    variants[i].shades = shades_of(treatments[i]);
    variants[i].quality =
        measure_colormap(treatments[i].palette.palette, variants[i].shades, treatments[i].colormap);
  });
  for (std::size_t i = 0; i < treatments.size(); ++i) {
    const Treatment& treatment = treatments[i];
    const Variant made = variants[first_like(treatment)];
    variants[i] = {treatment.name, treatment.label, treatment.about,   treatment.palette.palette,
                   made.shades,    made.quality,    treatment.colormap};
  }
  return variants;
}

}  // namespace palkiln
