#include "palkiln/jobs/compare/comparer.h"

#include <utility>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"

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
  std::vector<QuantizeOptions> ways;
  for (std::size_t i = 0; i < treatments.size(); ++i) {
    const LoadedPalette& palette = treatments[i].palette;
    ways.push_back(treatments[i].convert.bake.quantize);
    if (i + 1 < treatments.size() && treatments[i + 1].palette.name == palette.name) continue;
    BakeExtras extras{.ways = std::exchange(ways, {}), .keeps_colors = bakers_.empty()};
    if (!bakers_.empty()) extras.input_palette = treatments[0].palette.palette;
    bakers_.emplace_back(palette.palette, treatments[i].convert, extras);
  }
}

Figures Comparer::compare_each(ComparedInputs& inputs, Product& product,
                               const std::function<void(std::size_t, ComparedPicture)>& use) const {
  Figures total;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    try {
      ComparedPicture picture = compare(inputs[i], inputs.open(i, bakers_[0]), product.warnings);
      accumulate(total, measure(comparison_, picture));
      use(i, std::move(picture));
    } catch (const Error& error) {
      product.errors.push_back(failure_of(error));
    }
  }
  const std::size_t count = inputs.size() - product.errors.size();
  product.figures = {{"pictures", count}, {"variants", to_json(comparison_, total)}};
  product.summary =
      "compared " + (inputs.size() == 0 ? "the colormaps" : count_of(count, "picture"));
  return total;
}

ComparedPicture Comparer::compare(const Input& input, const SourceFile& source,
                                  WarningList& warnings) const {
  ComparedPicture picture{input.relative.generic_string()};
  for (const FileBaker& files : bakers_) {
    BakedFile baked = files.bake(input, source);
    if (&files == &bakers_[0]) {
      append(warnings, std::move(baked.warnings));
      picture.source = std::move(baked.source);
      for (Rgba8& pixel : picture.source.pixels) pixel.a = baked.keying.is_hole(pixel) ? 0 : 255;
    }
    for (Matched& matched : baked.ways)
      picture.results.push_back(std::move(matched.texture.image()));
  }
  return picture;
}

}  // namespace palkiln
