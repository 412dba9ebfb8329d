#include "palkiln/jobs/palette/picture_colors.h"

#include <mutex>

#include "palkiln/base/context.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

Histogram count_colors(const InputSet& inputs, const std::optional<Palette>& palette,
                       const ConvertOptions& options, Product& product) {
  const FileBaker baker(
      palette.value_or(Palette{.colors = {kBlack, kKeyPink}, .transparent = 1}), options,
      {.ways = std::vector<QuantizeOptions>(), .keeps_colors = true, .is_stand_in = !palette});
  Histogram histogram;
  std::mutex mutex;
  for_each_picture(inputs, product, [&](std::size_t i, WarningList& warnings) {
    const BakedFile baked =
        baker.bake(inputs[i], {load_picture(inputs[i], baker.decode_options())});
    warnings = baked.warnings;
    const std::scoped_lock lock(mutex);
    histogram.add(baked.source, baked.keying);
  });
  return histogram;
}

}  // namespace palkiln
