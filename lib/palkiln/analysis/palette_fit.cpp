#include "palkiln/analysis/palette_fit.h"

#include <algorithm>

#include "palkiln/analysis/clusters.h"
#include "palkiln/base/bytes.h"
#include "palkiln/base/error.h"
#include "palkiln/colormap/shade_target.h"

namespace palkiln {
namespace {

// The shades together weigh as much as the pictures do in full light.
void add_shades(const Histogram& histogram, const ColormapOptions& shading,
                std::vector<WeightedColor>& samples) {
  constexpr std::size_t kMostShadedColors = 4096;
  const int levels = std::min(shading.shades - 1, 12);
  for (const WeightedColor& sample : histogram.colors(kMostShadedColors)) {
    for (int level = 1; level <= levels; ++level) {
      const double darkness = 1.0 * level / levels * (shading.shades - 1) / shading.shades;
      samples.push_back(
          {shade_target(to_srgb8(sample.color), darkness_at(darkness, 1, shading), shading),
           sample.weight / levels});
    }
  }
}

// Greys come first. The rest go round the hue circle in groups, each a dull ramp and a vivid one.
void sort_into_ramps(std::span<Srgb8> colors) {
  constexpr std::size_t kRamp = 16;
  constexpr double kGreySaturation = 0.03;
  const auto saturation = [](Srgb8 color) {
    return chroma(to_oklab(color)) / std::max(to_oklab(color).l, 0.01);
  };
  const auto darkness = [](Srgb8 color) { return -to_oklab(color).l; };
  const auto is_grey = [&](Srgb8 color) { return saturation(color) < kGreySaturation; };
  const std::span hued(std::stable_partition(colors.begin(), colors.end(), is_grey), colors.end());
  std::ranges::stable_sort(colors.first(colors.size() - hued.size()), {}, darkness);
  std::ranges::stable_sort(hued, {}, [](Srgb8 color) { return hue(to_oklab(color)); });

  const std::size_t groups = (hued.size() + 2 * kRamp - 1) / (2 * kRamp);
  for (std::size_t i = 0; i < groups; ++i) {
    const std::span group(hued.begin() + i * hued.size() / groups,
                          hued.begin() + (i + 1) * hued.size() / groups);
    std::ranges::stable_sort(group, {}, saturation);
    std::ranges::stable_sort(group.first(group.size() / 2), {}, darkness);
    std::ranges::stable_sort(group.subspan(group.size() / 2), {}, darkness);
  }
}

}  // namespace

Palette fit_palette(const Histogram& histogram, const FitOptions& options) {
  constexpr std::size_t kMostSamples = 1 << 17;
  const Palette& base = options.base;
  IndexSet held =
      options.keep | ((base.excluded | base.fullbright) & IndexSet::range(0, options.colors - 1));
  if (base.transparent) held.insert(*base.transparent);
  const Bytes open = (IndexSet::range(0, options.colors - 1) - held).indices();

  if (open.empty() && options.keep.empty())
    throw Error("no entry is left to fit; see --colors, --exclude and --fullbright");

  std::vector<Srgb8> fixed, fitted;
  for (const std::uint8_t index : (options.keep & base.usable()).indices())
    fixed.push_back(base[index]);
  std::vector<WeightedColor> samples = histogram.colors(kMostSamples);
  if (samples.empty()) throw Error("the pictures have no solid pixels to take colours from");
  if (options.shading.shades > 1) {
    add_shades(histogram, options.shading, samples);
    if (open.size() > 1 && std::ranges::count(fixed, options.shading.fade) == 0)
      fitted.push_back(fixed.emplace_back(options.shading.fade));
  }
  std::ranges::copy(find_clusters(samples, fixed, open.size() - fitted.size()),
                    std::back_inserter(fitted));
  std::ranges::replace(fitted, kKeyPink, rgb(0xfe00ff));  // Or it would be taken for a hole.
  sort_into_ramps(fitted);

  Palette result{.transparent = base.transparent};
  const auto put = [&](int index, Srgb8 color) {
    result.colors.resize(std::max(result.size(), index + 1));
    result.colors[index] = color;
  };
  for (std::size_t i = 0; i < fitted.size(); ++i) put(open[i], fitted[i]);
  for (const std::uint8_t index : held.indices())
    put(index, index == base.transparent && !options.keep.contains(index) ? kKeyPink : base[index]);
  return result;
}

}  // namespace palkiln
