#include "palkiln/bake/layer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/image/adjust.h"
#include "palkiln/image/color_key.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"
#include "palkiln/image/soft_alpha.h"

namespace palkiln {

std::vector<Layer> Layer::split(Picture picture, const std::shared_ptr<const OwnIndices>& own,
                                const Palette& palette, const ConvertOptions& options) {
  std::vector<Layer> layers;
  const bool doubts_key = palette.is_key_guessed && options.color_key != kKeyPink;
  const auto add = [&](bool has_alpha) -> Layer& {
    Keying keying = keying_for(palette, options.alpha_threshold, has_alpha);
    if (picture.is_keyed && palette.transparent < palette.size() && palette.transparent)
      keying.color = palette[*palette.transparent];
    return layers.emplace_back(Layer(keying));
  };

  if (auto* rows = std::get_if<RowStream>(&picture.content)) {
    Layer& layer = add(rows->has_alpha);
    layer.survey_ = std::make_shared<Survey>(rows->size, palette, doubts_key);
    rows->send_rows = [send = std::move(rows->send_rows),
                       survey = layer.survey_](const RowSink& sink) {
      send([&](int y, std::span<const Rgba8> pixels) {
        survey->see(y, pixels);
        sink(y, pixels);
      });
    };
    layer.rows_ = std::move(*rows);
  } else if (auto* image = std::get_if<RgbaImage>(&picture.content)) {
    Layer& layer = add(image->has_alpha);
    layer.colors_ = std::move(*image);
    layer.is_exposed_ = picture.is_exposed;
    layer.survey_colors(palette, doubts_key);
    if (!picture.known.empty()) layer.own_ = own;
    layer.indices_ = std::move(picture.known);
  } else {
    IndexedPicture& indexed = *picture.indexed();
    const bool has_alpha =
        indexed.key || options.keep_indices ||
        std::ranges::any_of(indexed.colors, [](Rgba8 color) { return color.a != 255; });
    for (IndexedImage& indices : indexed.texture.levels[0]) {
      Layer& layer = add(has_alpha || (indexed.colors.empty() && has_holes(indices)));
      layer.own_ = own;
      layer.indices_ = std::move(indices);
      layer.keeps_indices_ = own->are_final;
      if (own->are_final) continue;
      layer.expand();
      layer.survey_colors(palette, doubts_key);
    }
  }
  return layers;
}

void Layer::survey_colors(const Palette& palette, bool doubts_key) {
  survey_ = std::make_shared<Survey>(colors_.size(), palette, doubts_key);
  for (int y = 0; y < colors_.height; ++y) survey_->see(y, colors_.row(y));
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
  colors_ = to_rgba(indices_, own_->colors);
  if (!indices_.holes.empty())
    cut_where([&](std::size_t i) { return indices_.holes.pixels[i] != 0; });
}

RgbaImage Layer::to_colors() const {
  Layer expanded = *this;
  expanded.expand();
  return std::move(expanded.colors_);
}

void Layer::set_origin(const std::optional<Origin>& given, const std::optional<Origin>& fallback) {
  const Size size = rows_ ? rows_->size : indices_.empty() ? colors_.size() : indices_.size();
  std::optional<Point> point = rows_              ? rows_->origin
                               : indices_.empty() ? colors_.origin
                                                  : indices_.origin;

  if (const std::optional<Origin> wanted = given || point ? given : fallback)
    point = point_of(*wanted, size);
  colors_.origin = indices_.origin = point;
  if (rows_) rows_->origin = point;
}

std::optional<Srgb8> Layer::backdrop_to_cut() const {
  return survey_ && cut_colors_.empty() && own_ == nullptr ? survey_->backdrop_to_cut(keying_)
                                                           : std::nullopt;
}

void Layer::cut_color(Srgb8 key, const Palette& palette) {
  expand();
  if (own_ != nullptr) {
    cut_where([&](std::size_t i) { return colors_.pixels[i].rgb() == key; });
  } else {
    const std::vector<bool> is_keyed = find_keyed_pixels(colors_, key, palette);
    cut_where([&](std::size_t i) { return is_keyed[i]; });
  }
  cut_colors_.emplace_back(key);
  keeps_indices_ = false;
}

Picks Layer::adjust(const ConvertOptions& options, const Palette& palette) {
  expand();
  // A key must become a hole while it still has its exact colour.
  if (const std::optional<Srgb8> key = std::exchange(keying_.color, {})) {
    cut_where([&](std::size_t i) { return colors_.pixels[i].rgb() == key; });
    cut_colors_.push_back(key);
  }
  keeps_indices_ = false;

  Tone tone = tone_of(options);
  if (is_exposed_) tone.exposure = 0;
  adjust_tone(colors_, tone);
  Picks picks;
  const Size size = scaled_size(colors_.size(), options);
  if (size != colors_.size() && options.filter == Filter::kCrisp) {
    picks = pick_crisply(colors_, size, keying_.alpha_threshold, indices_);
    colors_ = picked(colors_, picks);
    if (!indices_.empty()) indices_ = picked(indices_, picks);
  } else if (size != colors_.size()) {
    colors_ = resize(colors_, size);
  }
  if (options.sharpen > 0) colors_ = sharpen(colors_, options.sharpen, options.wrap);
  if (own_ != nullptr) glow_ = own_glow(palette);
  if (options.soft_alpha) {
    harden_alpha(colors_, *options.soft_alpha);
    keying_.alpha_threshold = Keying().alpha_threshold;
    survey_.reset();  // A frame that has faded away is no mistake.
  }
  return picks;
}

// The mask of the scaled pixels that glow: those of which at least half of the solid part was
// fullbright.
RgbaImage Layer::own_glow(const Palette& palette) const {
  IndexSet glowing;
  for (const std::uint8_t index : own_->map.followed.indices()) {
    if (palette.glowing().contains(own_->map.to[index])) glowing.insert(index);
  }
  if ((glowing & used_indices(indices_)).empty()) return {};

  RgbaImage mask(generate(indices_.size(), [&](int x, int y) {
    return with_alpha(kWhite,
                      glowing.contains(indices_.at(x, y)) && !indices_.is_hole(x, y) ? 255 : 0);
  }));
  mask = resize(mask, colors_.size());
  for (std::size_t i = 0; i < mask.pixels.size(); ++i)
    mask.pixels[i].a =
        mask.pixels[i].a > 0 && 2 * mask.pixels[i].a >= colors_.pixels[i].a ? 255 : 0;
  return mask;
}

void Layer::restore_indices(IndexedImage& result) const {
  const auto source_of = [](int position, int size, int source_size) {
    return (2 * position + 1) * source_size / (2 * size);
  };
  for (int y = 0; y < result.height; ++y) {
    const int row = source_of(y, result.height, indices_.height);
    for (int x = 0; x < result.width; ++x) {
      const int column = source_of(x, result.width, indices_.width);
      const std::uint8_t index = indices_.at(column, row);
      if (!own_->map.followed.contains(index) || indices_.is_hole(column, row) ||
          result.is_hole(x, y))
        continue;
      if (colors_.at(x, y).rgb() == own_->colors[index].rgb())
        result.at(x, y) = own_->map.to[index];
    }
  }
}

IndexedImage Layer::match(const Quantizer& quantizer) const {
  if (rows_) return quantizer.quantize(*rows_, keying_);
  if (keeps_indices_) return indices_;
  IndexedImage result = quantizer.quantize(colors_, keying_);
  if (!glow_.empty()) quantizer.add_glow(colors_, glow_, result);
  if (own_ != nullptr) restore_indices(result);
  return result;
}

Warnings Layer::check_holes(const IndexedImage& matched) const {
  if (!survey_) return {};
  std::vector<std::optional<Srgb8>> keys = cut_colors_;
  keys.push_back(keying_.color);
  return survey_->findings(matched, keys);
}

Warnings Layer::check_fullbrights(const IndexedImage& matched, const Palette& palette) const {
  const std::optional<Srgb8> color =
      survey_ && own_ == nullptr ? survey_->painted_fullbright() : std::nullopt;
  if (!color || !(used_indices(matched) & palette.glowing()).empty()) return {};
  return {{Warning::Kind::kChanged,
           fmt::format("it is painted with the fullbright {}, which ordinary pixels do not get; to "
                       "let it glow, save the picture indexed or give it a glow mask",
                       to_hex(*color))}};
}

Size scaled_size(Size size, const ConvertOptions& options) {
  if (const auto* fixed = std::get_if<Size>(&options.scale)) return *fixed;
  const double factor = std::get<double>(options.scale);
  const long width = std::max(1L, std::lround(size.width * factor));
  const long height = std::max(1L, std::lround(size.height * factor / options.pixel_aspect));
  in_context(Message::format("after {}", Flag("--scale")),
             [&] { check_picture_size(width, height); });
  return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace palkiln
