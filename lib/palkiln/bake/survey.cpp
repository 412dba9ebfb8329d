#include "palkiln/bake/survey.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "palkiln/palette/key_colors.h"

namespace palkiln {
namespace {

constexpr Srgb8 kDeutexKey = rgb(0x002f2f);

bool is_empty(const IndexedImage& image) {
  return !image.holes.empty() &&
         std::memchr(image.holes.pixels.data(), 0, image.holes.pixels.size()) == nullptr;
}

}  // namespace

void Survey::see(int y, std::span<const Rgba8> pixels) {
  if (is_blank_) {
    std::uint32_t bits = 0;  // Over whole pixels, the loop becomes vector code.
    for (const Rgba8 pixel : pixels) bits |= std::bit_cast<std::uint32_t>(pixel);
    is_blank_ = std::bit_cast<Rgba8>(bits).a == 0;
  }

  for (const Rgba8 corner : {pixels.front(), pixels.back()}) {
    if (y == 0 && corner.a == 255 && (is_plainly_a_key(corner.rgb()) || corner.rgb() == kDeutexKey))
      backdrop_ = corner;
  }
  if (!backdrop_) return;
  const auto matches = static_cast<std::size_t>(std::ranges::count(pixels, *backdrop_));
  has_figure_ = has_figure_ || matches < pixels.size();
  const bool is_edge = y == 0 || y == size_.height - 1;
  border_ += is_edge ? pixels.size() : 2;
  backdrop_on_border_ +=
      is_edge ? matches : std::ranges::count(std::array{pixels.front(), pixels.back()}, *backdrop_);
}

Warnings Survey::findings(const IndexedImage& result,
                          std::span<const std::optional<Srgb8>> keys) const {
  if (backdrop_ && std::ranges::count(keys, std::optional(backdrop_->rgb())) != 0) return {};
  if (has_figure_ && 2 * backdrop_on_border_ > border_) {
    return {{Warning::Kind::kAdvice, fmt::format("its border is {0}, which was kept as a colour; "
                                                 "if that stands for holes, give --color-key {0}",
                                                 to_hex(backdrop_->rgb()))}};
  }
  if (!is_blank_ && is_empty(result)) {
    return {{Warning::Kind::kLeftOut,
             "it came out empty, as all of it is too faint; lower --alpha-threshold to keep it"}};
  }
  return {};
}

}  // namespace palkiln
