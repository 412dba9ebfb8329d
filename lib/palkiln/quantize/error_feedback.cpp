#include "palkiln/quantize/error_feedback.h"

#include <algorithm>

#include "palkiln/base/bytes.h"

namespace palkiln {

ErrorFeedback::ErrorFeedback(const Palette& palette, const IndexSet& entries,
                             const Matcher& matcher)
    : palette_(palette),
      entries_(entries),
      matcher_(matcher),
      fallback_(palette, entries, Metric::kEuclidean) {
  for (int index = 0; index < palette.size(); ++index) lights_[index] = Light::of(palette[index]);
  Bytes sorted = IndexSet::all().indices();
  std::ranges::stable_sort(sorted, {},
                           [&](std::uint8_t index) { return lights_[index].luminance(); });
  for (int rank = 0; rank < kPaletteSize; ++rank) order_[sorted[rank]] = rank;
}

void ErrorFeedback::choose(std::span<const Light> colors, std::span<const Light> errors,
                           std::span<std::uint8_t> indices) const {
  std::array<Rgba8, kBatch> encoded;
  for (std::size_t i = 0; i < indices.size(); ++i)
    encoded[i] = with_alpha((colors[i] + errors[i]).encoded());
  matcher_.match(std::span(encoded).first(indices.size()), {}, 0, indices);
  for (std::size_t i = 0; i < indices.size(); ++i)
    indices[i] = reconsider(indices[i], encoded[i].rgb(), colors[i], errors[i]);
}

}  // namespace palkiln
