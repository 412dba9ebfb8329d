#include "palkiln/jobs/palette/picture_colors.h"

#include <mutex>

#include "palkiln/base/context.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

Histogram count_colors(const InputSet& inputs, const std::optional<Palette>& palette,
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

}  // namespace palkiln
