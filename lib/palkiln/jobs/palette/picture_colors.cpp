#include "palkiln/jobs/palette/picture_colors.h"

#include <mutex>

#include "palkiln/bake/baker.h"
#include "palkiln/base/context.h"

namespace palkiln {

Histogram count_colors(const InputSet& inputs, const std::optional<Palette>& palette,
                       const BakeOptions& options, Product& product) {
  const Baker baker(palette.value_or(Palette{.colors = {kBlack, kKeyPink}, .transparent = 1}),
                    options);
  Histogram histogram;
  std::mutex mutex;
  for_each_picture(inputs, product, [&](std::size_t i, std::vector<std::string>& warnings) {
    FromFile<Picture> file = baker.load(inputs[i]);
    warnings = file.warnings;
    if (!palette) in_context(inputs[i].name(), [&] { require_colors(file.content); });
    const RgbaImage image = baker.prepare(std::move(file.content));
    const std::scoped_lock lock(mutex);
    histogram.add(image, baker.quantizer().keying(image.has_alpha));
  });
  return histogram;
}

}  // namespace palkiln
