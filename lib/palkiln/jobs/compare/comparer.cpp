#include "palkiln/jobs/compare/comparer.h"

#include <utility>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/image/trim.h"

namespace palkiln {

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
    if (i == 0 || treatments[i - 1].palette.name != loaded.name) bakers_.emplace_back();
    BakeContext context{.history = loaded.history};
    if (bakers_.size() > 1) context.input_palette = treatments[0].palette.palette;
    bakers_.back().emplace_back(loaded.palette, treatments[i].convert, context);
  }
}

Figures Comparer::compare_each(ComparedInputs& inputs, Sampling sampling, Product& product,
                               const std::function<void(std::size_t, ComparedPicture)>& use) const {
  Figures total;
  const std::vector<std::size_t> sample = even_sample(inputs.size(), sampling.most);
  std::size_t measured = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    // The next picture stands in for one that cannot be read.
    const bool is_due = measured < sample.size() && i >= sample[measured];
    if (!is_due && !sampling.uses_all) continue;
    try {
      ComparedPicture picture = compare(inputs[i], inputs.open(i, bakers_[0][0]), product.warnings);
      if (is_due) accumulate(total, measure(comparison_, picture));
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
  for (const std::deque<FileBaker>& bakers : bakers_) {
    SourceFile own = source;
    const Prepared prepared = bakers[0].prepare(input, own);
    std::vector<Baked> results(bakers.size());
    in_context(input.name(), [&] {
      parallel_for(bakers.size(),
                   [&](std::size_t i) { results[i] = bakers[i].baker().match(prepared); });
    });
    if (picture.results.empty()) {
      append(warnings, about(input.name(), std::move(results[0].warnings)));
      picture.source = prepared.layers[0].to_colors();
      for (Rgba8& pixel : picture.source.pixels)
        pixel.a = prepared.layers[0].keying().is_hole(pixel) ? 0 : 255;
    }
    // An outline that has grown the canvas is cut back, so that all results lie over the source.
    for (Baked& baked : results) {
      IndexedImage& image = baked.texture.image();
      const Size size = picture.source.size();
      picture.results.push_back(
          image.size() == size
              ? std::move(image)
              : reframe(image, {baked.margin.x, baked.margin.y, size.width, size.height}));
    }
  }
  return picture;
}

}  // namespace palkiln
