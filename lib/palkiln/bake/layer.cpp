#include "palkiln/bake/layer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/image/adjust.h"
#include "palkiln/image/resize.h"

namespace palkiln {

std::vector<Layer> Layer::split(Picture picture, const Palette& palette, int alpha_threshold) {
  std::vector<Layer> layers;
  const auto add = [&](bool has_alpha) -> Layer& {
    return layers.emplace_back(Layer(palette, keying_for(palette, alpha_threshold, has_alpha)));
  };

  if (auto* rows = std::get_if<RowStream>(&picture.content)) {
    add(rows->has_alpha).rows_ = std::move(*rows);
  } else if (auto* image = std::get_if<RgbaImage>(&picture.content)) {
    add(image->has_alpha).colors_ = std::move(*image);
    layers[0].is_exposed_ = picture.is_exposed;
  } else {
    IndexedPicture& indexed = *picture.indexed();
    cut_implied_holes(indexed, palette);
    const bool has_alpha = indexed.key || std::ranges::any_of(indexed.colors, [](Rgba8 color) {
                             return color.a != 255;
                           });
    for (IndexedImage& indices : indexed.texture.levels[0]) {
      Layer& layer = add(has_alpha || has_holes(indices));
      layer.indices_ = std::move(indices);
      layer.table_ = indexed.colors;
      if (!layer.keeps_indices()) layer.expand();
    }
  }
  return layers;
}

// A threshold of 0 says that the file's alpha makes no holes. From here on alpha has to carry the
// holes that are cut, so the file's own is dropped and the usual threshold applies.
template <class IsHole>
void Layer::cut_where(IsHole is_hole) {
  bool has_cut = false;
  for (std::size_t i = 0; i < colors_.pixels.size() && !has_cut; ++i) has_cut = is_hole(i);
  if (!has_cut) return;

  const bool drops_alpha = keying_.alpha_threshold == 0;
  for (std::size_t i = 0; i < colors_.pixels.size(); ++i) {
    std::uint8_t& alpha = colors_.pixels[i].a;
    alpha = is_hole(i) ? 0 : drops_alpha ? 255 : alpha;
  }
  if (drops_alpha) keying_.alpha_threshold = Keying().alpha_threshold;
}

void Layer::expand() {
  if (!colors_.empty()) return;
  if (rows_) {
    colors_ = collect_rows(*std::exchange(rows_, {}));
    return;
  }
  colors_ = to_rgba(indices_, table_.empty() ? colors_of(*palette_) : table_);
  if (!indices_.holes.empty())
    cut_where([&](std::size_t i) { return indices_.holes.pixels[i] != 0; });
}

void Layer::place_origin(const BakeOptions& options) {
  const Size size = rows_ ? rows_->size : indices_.empty() ? colors_.size() : indices_.size();
  std::optional<Point> point = rows_              ? rows_->origin
                               : indices_.empty() ? colors_.origin
                                                  : indices_.origin;

  if (const std::optional<Origin> wanted =
          options.origin || point ? options.origin : options.default_origin) {
    const auto* anchor = std::get_if<Anchor>(&*wanted);
    point = anchor == nullptr
                ? std::get<Point>(*wanted)
                : Point{size.width / 2, *anchor == Anchor::kCenter ? size.height / 2 : size.height};
  }
  colors_.origin = indices_.origin = point;
  if (rows_) rows_->origin = point;
}

void Layer::cut_color(Srgb8 key) {
  expand();
  cut_where([&](std::size_t i) { return colors_.pixels[i].rgb() == key; });
  if (keeps_indices()) table_ = colors_of(*palette_);
}

void Layer::adjust(const Adjustments& adjust, bool is_tile) {
  expand();
  // Pink must become a hole while it is still exactly pink.
  if (const std::optional<Srgb8> pink = std::exchange(keying_.color, {})) cut_color(*pink);
  indices_ = {};

  adjust_tone(colors_, {is_exposed_ ? 0 : adjust.tone.exposure, adjust.tone.contrast,
                        adjust.tone.saturation});
  if (const Size size = scaled_size(colors_.size(), adjust); size != colors_.size())
    colors_ = resize(colors_, size);
  if (adjust.sharpen > 0) colors_ = sharpen(colors_, adjust.sharpen, is_tile);
}

IndexedImage Layer::match(const Quantizer& quantizer) const {
  if (rows_) return quantizer.quantize(*rows_, keying_);
  if (keeps_indices()) return indices_;
  IndexedImage result = quantizer.quantize(colors_, keying_);
  if (!indices_.empty()) quantizer.restore_indices(indices_, table_, result);
  return result;
}

Size scaled_size(Size size, const Adjustments& adjust) {
  if (const auto* fixed = std::get_if<Size>(&adjust.scale)) return *fixed;
  const double factor = std::get<double>(adjust.scale);
  const long width = std::max(1L, std::lround(size.width * factor));
  const long height = std::max(1L, std::lround(size.height * factor / adjust.pixel_aspect));
  in_context("after --scale", [&] { check_picture_size(width, height); });
  return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace palkiln
