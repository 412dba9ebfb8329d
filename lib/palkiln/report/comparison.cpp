#include "palkiln/report/comparison.h"

#include "palkiln/base/parallel.h"

namespace palkiln {

Figures measure(const Comparison& comparison, const ComparedPicture& picture) {
  const auto rendition = [&](std::size_t i) {
    const Variant& variant = comparison.variants[i];
    return Rendition{picture.results[i], variant.palette, variant.shades};
  };
  Figures figures(comparison.variants.size());
  parallel_for(figures.size(), [&](std::size_t i) {
    figures[i] = measure_image(picture.source, rendition(i), rendition(0), comparison.lights,
                               comparison.variants[i].lighting);
  });
  return figures;
}

void accumulate(Figures& total, const Figures& part) {
  total.resize(part.size());
  for (std::size_t variant = 0; variant < part.size(); ++variant) {
    total[variant].resize(part[variant].size());
    for (std::size_t light = 0; light < part[variant].size(); ++light) {
      total[variant][light] += part[variant][light];
    }
  }
}

double error_in_light(const std::vector<ImageQuality>& lights) { return lights[0].mean_de2000(); }

double error_in_shadow(const std::vector<ImageQuality>& lights) {
  ImageQuality sum;
  for (std::size_t light = 1; light < lights.size(); ++light) sum += lights[light];
  return sum.mean_de2000();
}

Json to_json(const Comparison& comparison, const Figures& figures) {
  Json::Array variants;
  for (std::size_t i = 0; i < comparison.variants.size(); ++i) {
    const Variant& variant = comparison.variants[i];
    Json::Object facts = {{"name", variant.name}, {"colormap", to_json(variant.quality)}};
    if (!figures.empty()) {
      Json::Array shades;
      for (const ImageQuality& quality : figures[i]) {
        shades.emplace_back(
            Json::Object{{"row", comparison.lights[shades.size()]},
                         {"mean_de2000", Json::rounded(quality.mean_de2000(), 3)},
                         {"blurred_de2000", Json::rounded(quality.blurred_de2000(), 3)},
                         {"changed_percent", Json::rounded(quality.changed_percent(), 2)},
                         {"lost_edges_percent", Json::rounded(quality.lost_edges_percent(), 1)}});
      }
      for (const char* key : {"mean_de2000", "blurred_de2000", "changed_percent"})
        facts.emplace_back(key, shades[0][key]);
      facts.emplace_back("shades", std::move(shades));
    }
    Json::Array materials;
    for (const auto& [name, use] : variant.materials)
      materials.emplace_back(
          Json::Object{{"name", name},
                       {"ramp", use.ramps()[0]},
                       {"one_ramp_percent", Json::rounded(use.one_ramp_percent(), 1)}});
    if (!materials.empty()) facts.emplace_back("materials", std::move(materials));
    variants.emplace_back(std::move(facts));
  }
  return variants;
}

}  // namespace palkiln
