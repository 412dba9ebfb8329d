#include "palkiln/formats/meant_numbers.h"

#include <algorithm>

#include "palkiln/analysis/palette_history.h"
#include "palkiln/image/color_key.h"
#include "palkiln/quantize/keying.h"

namespace palkiln {
namespace {

// True if most pixels have exactly the palette's colours. Black, white and the key count for
// neither side, since many a render has them too. Unless the other pixels are only a few strays,
// the exact pixels must also have as many distinct colours, so that a flat backdrop does not
// outweigh a render.
bool is_mostly_exact(std::span<const Rgba8> pixels, const DecodeOptions& options) {
  const ExactColors is_exact(options);
  const KeyColors is_key(options, pixels);
  constexpr std::size_t kPixelsToAStray = 50;
  std::size_t exact = 0, others = 0;
  std::set<Srgb8> exact_colors, other_colors;
  for (const Rgba8 pixel : pixels) {
    if (pixel.a == 0 || pixel.rgb() == kBlack || pixel.rgb() == kWhite || is_key(pixel)) continue;
    const bool is_known = is_exact(pixel);
    ++(is_known ? exact : others);
    std::set<Srgb8>& colors = is_known ? exact_colors : other_colors;
    if (colors.size() <= kPaletteSize) colors.insert(pixel.rgb());
    if (2 * others > pixels.size()) return false;
  }
  return kPixelsToAStray * others <= exact ||
         (exact >= others && exact_colors.size() >= other_colors.size());
}

}  // namespace

ExactColors::ExactColors(const DecodeOptions& options) : options_(&options) {
  if (options.palette != nullptr)
    known_.insert(options.palette->colors.begin(), options.palette->colors.end());
}

bool ExactColors::operator()(Rgba8 color) const {
  return color.a == 0 || color.rgb() == options_->color_key || known_.contains(color.rgb()) ||
         (options_->history != nullptr && options_->history->once_had(color.rgb()));
}

KeyColors::KeyColors(const DecodeOptions& options, std::span<const Rgba8> pixels)
    : given_(options.color_key) {
  if (options.palette != nullptr) palettes_ = keying_for(*options.palette, 0, false).color;
  for (const std::optional<Srgb8>& key : {palettes_, given_}) {
    if (key && !pixels.empty() && is_nearly(pixels[0].rgb(), *key)) backdrop_ = key;
  }
}

bool KeyColors::operator()(Rgba8 color) const {
  return color.rgb() == given_ || color.rgb() == palettes_ ||
         (backdrop_ && is_nearly(color.rgb(), *backdrop_));
}

void restore_keys(std::span<const Rgba8> stored, std::span<Rgba8> converted,
                  const DecodeOptions& options) {
  const KeyColors is_key(options, stored);
  for (std::size_t i = 0; i < stored.size(); ++i) {
    if (is_key(stored[i])) converted[i] = stored[i];
  }
}

bool is_painted_by_number(const Picture& picture, const DecodeOptions& options) {
  if (options.keeps_numbers || options.palette == nullptr) return options.keeps_numbers;
  const IndexedPicture* indexed = picture.indexed();
  if (indexed == nullptr)
    return is_mostly_exact(std::get<RgbaImage>(picture.content).pixels, options);

  // After an edit of the palette, some entries of the picture's own copy differ.
  const ExactColors is_exact(options);
  std::set<Srgb8> all, exact;
  for (const Rgba8 color : indexed->colors) {
    all.insert(color.rgb());
    if (is_exact(color)) exact.insert(color.rgb());
  }
  if (exact.size() > 2 && 2 * exact.size() > all.size()) return true;
  std::vector<Rgba8> pixels;
  for (const IndexedImage& layer : indexed->texture.levels[0]) {
    for (std::size_t i = 0; i < layer.pixels.size(); ++i) {
      if (layer.holes.empty() || layer.holes.pixels[i] == 0)
        pixels.push_back(indexed->colors[layer.pixels[i]]);
    }
  }
  return is_mostly_exact(pixels, options);
}

}  // namespace palkiln
