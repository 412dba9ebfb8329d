#include "palkiln/bake/survey.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "palkiln/image/color_key.h"
#include "palkiln/palette/key_colors.h"

namespace palkiln {
namespace {

constexpr Srgb8 kDeutexKey = rgb(0x002f2f);

bool is_empty(const IndexedImage& image) {
  return !image.holes.empty() &&
         std::memchr(image.holes.pixels.data(), 0, image.holes.pixels.size()) == nullptr;
}

}  // namespace

Survey::Survey(Size size, const Palette& palette, bool doubts_key)
    : size_(size), key_(keying_for(palette, 0, false).color) {
  if (const IndexSet glowing = palette.glowing(); !glowing.empty()) {
    entries_.reserve(palette.colors.size());
    for (int index = 0; index < palette.size(); ++index)
      entries_.emplace_back(palette[index], glowing.contains(index));
  }
  if (!doubts_key || !key_) return;
  guessed_key_ = palette.transparent;
  is_key_amid_colors_ = guessed_key_ != 0 && guessed_key_ != palette.size() - 1;
}

void Survey::see(int y, std::span<const Rgba8> pixels) {
  // Whether a picture is opaque matters only if it has a backdrop or a guessed key.
  if (is_blank_ || (is_opaque_ && (y == 0 || backdrop_ || guessed_key_))) {
    std::uint32_t any = 0, all = ~0U;  // Over whole pixels, the loop becomes vector code.
    for (const Rgba8 pixel : pixels) {
      any |= std::bit_cast<std::uint32_t>(pixel);
      all &= std::bit_cast<std::uint32_t>(pixel);
    }
    is_blank_ = is_blank_ && std::bit_cast<Rgba8>(any).a == 0;
    is_opaque_ = is_opaque_ && std::bit_cast<Rgba8>(all).a == 255;
  }
  if (guessed_key_) see_key(y, pixels);
  if (!entries_.empty()) see_palette_colors(pixels);
  for (const Rgba8 corner : {pixels.front(), pixels.back()}) {
    if (y == 0 && corner.a == 255 && (is_plainly_a_key(corner.rgb()) || corner.rgb() == kDeutexKey))
      backdrop_ = key_ && is_nearly(corner.rgb(), *key_) ? with_alpha(*key_) : corner;
  }
  if (!backdrop_) return;

  const auto is_backdrop = [&](Rgba8 pixel) {
    return pixel.a == 255 && is_nearly(pixel.rgb(), backdrop_->rgb());
  };
  const auto matches = std::ranges::count_if(pixels, is_backdrop);
  has_figure_ = has_figure_ || matches < std::ssize(pixels);
  is_blurred_ = is_blurred_ || matches != std::ranges::count(pixels, *backdrop_);
  const bool is_edge = y == 0 || y == size_.height - 1;
  border_ += is_edge ? pixels.size() : 2;
  backdrop_on_border_ +=
      is_edge ? matches
              : std::ranges::count_if(std::array{pixels.front(), pixels.back()}, is_backdrop);
}

void Survey::see_palette_colors(std::span<const Rgba8> pixels) {
  std::optional<Srgb8> last;
  for (const Rgba8 pixel : pixels) {
    if (pixel.a == 0 || pixel.rgb() == last) continue;
    // Most pictures leave the palette at their first pixel, so the entries are sorted only after
    // one pixel has been found among them.
    const auto is_it = [&](const auto& entry) { return entry.first == pixel.rgb(); };
    if (!is_sorted_ && std::ranges::none_of(entries_, is_it)) return entries_.clear();
    if (!std::exchange(is_sorted_, true)) std::ranges::sort(entries_);
    const auto found = std::ranges::lower_bound(entries_, std::pair(pixel.rgb(), false));
    if (found == entries_.end() || !is_it(*found)) return entries_.clear();
    if (found->second) painted_fullbright_ = found->first;
    last = pixel.rgb();
  }
}

void Survey::see_key(int y, std::span<const Rgba8> pixels) {
  const Rgba8 key = with_alpha(kKeyPink);
  std::uint32_t count = 0;
  for (const Rgba8 pixel : pixels)
    count += std::bit_cast<std::uint32_t>(pixel) == std::bit_cast<std::uint32_t>(key) ? 1 : 0;
  if (count == 0) return;
  shows_key_ = true;
  has_key_on_border_ = has_key_on_border_ || y == 0 || y == size_.height - 1 ||
                       pixels.front() == key || pixels.back() == key;
}

std::optional<Srgb8> Survey::backdrop_to_cut(const Keying& keying) const {
  const bool is_on_key = backdrop_ && backdrop_->rgb() == key_ && has_backdrop() && is_opaque_;
  return is_on_key && keying.alpha_threshold > 0 && (is_blurred_ || !keying.color) ? key_
                                                                                   : std::nullopt;
}

Warnings Survey::findings(const IndexedImage& result,
                          std::span<const std::optional<Srgb8>> keys) const {
  if (shows_key_ && (!is_opaque_ || (is_key_amid_colors_ && !has_key_on_border_))) {
    throw Error(
        "it seems to paint with ff00ff, and that entry was taken for the key; give {} or another "
        "index, or {} if it is the key",
        Flag("--transparent", "none"), Flag("--transparent", guessed_key_.value_or(0)));
  }
  if (backdrop_ && std::ranges::any_of(keys, [&](const std::optional<Srgb8>& key) {
        return key && is_nearly(*key, backdrop_->rgb());
      }))
    return {};
  if (backdrop_ && has_backdrop()) {
    return {
        {Warning::Kind::kAdvice,
         Message::format(
             "its border is {0}, which was kept as a colour; if that stands for holes, give {1}",
             to_hex(backdrop_->rgb()), Flag("--color-key", to_hex(backdrop_->rgb())))}};
  }
  if (!is_blank_ && is_empty(result)) {
    return {{Warning::Kind::kLeftOut,
             Message::format("it came out empty, as all of it is too faint; lower {} to keep it",
                             Flag("--alpha-threshold"))}};
  }
  return {};
}

}  // namespace palkiln
