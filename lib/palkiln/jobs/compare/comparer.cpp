#include "palkiln/jobs/compare/comparer.h"

#include <utility>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/image/trim.h"
#include "palkiln/plan/material_names.h"

namespace palkiln {

ComparedInputs::ComparedInputs(InputSet inputs) : inputs_(std::move(inputs)) {
  for (std::size_t i = 0; i < size() && !has_materials_; ++i)
    has_materials_ = !materials_in_file(inputs_[i].path).empty();
}

SourceFile ComparedInputs::open(std::size_t i, const FileBaker& baker) {
  const bool is_piped = is_standard_stream(inputs_[i].path);
  if (is_piped && piped_) return *piped_;
  SourceFile file = baker.open(inputs_[i]);
  const IndexedPicture* indexed = file.picture.indexed();
  any_lacks_colors_ = any_lacks_colors_ || (indexed != nullptr && indexed->colors.empty());
  if (is_piped) piped_.emplace(file).memory.reset();
  return file;
}

Comparer::Comparer(std::span<const Treatment> treatments, std::vector<int> lights)
    : comparison_{treatments[0].palette.caption(), treatments[0].colormap, std::move(lights),
                  make_variants(treatments)} {
  for (std::size_t i = 0; i < treatments.size(); ++i) {
    const LoadedPalette& loaded = treatments[i].palette;
    BakeContext context{.history = loaded.history};
    if (loaded.name != treatments[0].palette.name)
      context.input_palette = treatments[0].palette.palette;
    bakers_.emplace_back(loaded.palette, treatments[i].convert, context);
    const auto group = std::ranges::find_if(groups_, [&](const std::vector<std::size_t>& members) {
      const Treatment& first = treatments[members[0]];
      return first.palette.name == loaded.name &&
             first.is_by_material == treatments[i].is_by_material;
    });
    (group != groups_.end() ? *group : groups_.emplace_back()).push_back(i);
  }
}

Figures Comparer::compare_each(ComparedInputs& inputs, Sampling sampling, Product& product,
                               const std::function<void(std::size_t, ComparedPicture)>& use) {
  Figures total;
  const std::vector<std::size_t> sample = even_sample(inputs.size(), sampling.most);
  std::size_t measured = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // The next picture stands in for one that cannot be read.
    const bool is_due = measured < sample.size() && i >= sample[measured];
    if (!is_due && !sampling.uses_all) continue;
    try {
      ComparedPicture picture = compare(inputs[i], inputs.open(i, bakers_[0]), product.warnings);
      if (is_due) accumulate(total, measure(comparison_, picture));
      for (std::size_t k = 0; is_due && picture.figure && k < bakers_.size(); ++k) {
        Variant& variant = comparison_.variants[k];
        accumulate(variant.materials,
                   count_material_uses(*picture.figure, picture.results[k], variant.palette, true));
      }
      measured += is_due ? 1 : 0;
      use(i, std::move(picture));
    } catch (const Error& error) {
      product.errors.push_back(failure_of(error));
    }
  }
  const std::size_t count = inputs.size() - product.errors.size();
  product.figures = {
      {"pictures", count}, {"measured", measured}, {"variants", to_json(comparison_, total)}};
  product.summary =
      "compared " + (inputs.size() == 0 ? "the colormaps" : count_of(count, "picture"));
  if (measured < count && !sampling.uses_all)
    product.summary += fmt::format(" (an even sample of {})", measured);
  return total;
}

ComparedPicture Comparer::compare(const Input& input, const SourceFile& source,
                                  Warnings& warnings) const {
  ComparedPicture picture{input.relative.generic_string()};
  std::vector<Baked> results(bakers_.size());
  for (const std::vector<std::size_t>& group : groups_) {
    SourceFile own = source;
    Prepared prepared = bakers_[group[0]].prepare(input, own);
    in_context(input.name(), [&] {
      parallel_for(group.size(), [&](std::size_t i) {
        results[group[i]] = bakers_[group[i]].baker().match(prepared);
      });
    });
    if (prepared.figure) picture.figure = std::move(prepared.figure);
    if (group[0] != 0) continue;
    picture.source = prepared.layers[0].to_colors();
    for (Rgba8& pixel : picture.source.pixels)
      pixel.a = prepared.layers[0].keying().is_hole(pixel) ? 0 : 255;
  }
  append(warnings, about(input.name(), std::move(results[0].warnings)));
  // An outline that has grown the canvas is cut back, so that all results lie over the source.
  const Size size = picture.source.size();
  for (Baked& baked : results) {
    IndexedImage& image = baked.texture.image();
    picture.results.push_back(image.size() == size ? std::move(image)
                                                   : reframe(image, {baked.margin.x, baked.margin.y,
                                                                     size.width, size.height}));
  }
  return picture;
}

}  // namespace palkiln
