#include "palkiln/bake/prepare.h"

#include "palkiln/bake/glow.h"
#include "palkiln/bake/material_painter.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"
#include "palkiln/image/spots.h"

namespace palkiln {
namespace {

// Settles the filter by which `picture` is scaled.
ConvertOptions with_filter(ConvertOptions options, const Picture& picture) {
  if (!options.filter)
    options.filter = picture.indexed() != nullptr ? Filter::kCrisp : Filter::kArea;
  return options;
}

// Takes the smaller levels off `texture`, and keeps them in `prepared` if the options leave the
// picture as it is. Otherwise the same number of levels is made anew, unless `--mips` gives a
// number.
void set_mips_aside(Texture& texture, const ConvertOptions& options, Prepared& prepared) {
  const bool is_changed = is_adjusted(options) || options.color_key || options.despeckle ||
                          options.outline || options.trim || !prepared.glow.empty();
  if (!options.mips && !is_changed) {
    std::move(texture.levels.begin() + 1, texture.levels.end(),
              std::back_inserter(prepared.own_mips));
  } else if (!options.mips) {
    prepared.levels = texture.level_count();
  }
  texture.levels.resize(1);
}

OwnIndices prepare_indices(IndexedPicture& picture, const Palette& palette,
                           const ConvertOptions& options, const BakeContext& context,
                           Prepared& prepared) {
  if (const int count = picture.texture.layer_count(); options.trim && count > 1)
    throw Error("its {} layers share one size, so {} cannot apply; choose one with {}", count,
                Flag("--trim"), Flag("--layer"));
  if (context.input_palette && picture.colors.empty()) give_colors(picture, *context.input_palette);
  OwnIndices own = read_own_indices(picture, palette, options, *context.history, prepared.warnings);
  set_mips_aside(picture.texture, options, prepared);
  return own;
}

// The pixels that glow, as a mask.
RgbaImage glow_of(const Figure& figure) {
  if (std::ranges::none_of(figure.pixels.pixels, &FigurePixel::glows)) return {};
  return RgbaImage(generate(figure.pixels.size(), [&](int x, int y) {
    return with_alpha(kWhite, figure.pixels.at(x, y).glows ? 255 : 0);
  }));
}

// Replaces a render's pixels by what its passes show, at the size that is wanted, and takes the
// scaling out of `options`. A painted glow mask adds to what the passes say glows. If every
// material is to be matched by colour, the render stays as it is, and the passes only say what
// glows.
void take_passes(Picture& picture, const Palette& palette, ConvertOptions& options,
                 Prepared& prepared) {
  std::optional<Passes> masked;
  if (!prepared.glow.empty()) {
    Raster<PassSample>& samples = masked.emplace(*picture.passes).samples;
    for (int y = 0; y < samples.height; ++y) {
      for (int x = 0; x < samples.width; ++x)
        samples.at(x, y).glows |=
            prepared.glow.at(x / masked->fineness, y / masked->fineness).a != 0;
    }
  }
  const bool may_glow =
      !(palette.glowing() & options.only.value_or(IndexSet::all() - palette.reserved)).empty();
  auto& frame = std::get<RgbaImage>(picture.content);
  const Passes& passes = masked ? *masked : *picture.passes;
  const auto is_free = [&](const Material& material) {
    const MaterialTie* tie = tie_for(options, material.name);
    return tie != nullptr && tie->ramps.empty();
  };
  if (!passes.materials.empty() && std::ranges::all_of(passes.materials, is_free)) {
    if (!may_glow) return;
    const Figure figure = reduce_passes(passes, frame.size(), options.alpha_threshold);
    prepared.glow = glow_of(figure);
    for (std::size_t i = 0; i < frame.pixels.size(); ++i) {
      if (figure.pixels.pixels[i].glows) frame.pixels[i] = figure.pixels.pixels[i].lit;
    }
    return;
  }
  const Figure& figure = prepared.figure.emplace(
      reduce_passes(passes, scaled_size(frame.size(), options), options.alpha_threshold));
  RgbaImage drawn(
      generate(figure.pixels.size(), [&](int x, int y) { return figure.pixels.at(x, y).lit; }));
  drawn.origin =
      scaled_origin(options.origin ? point_of(*options.origin, frame.size()) : frame.origin,
                    frame.size(), drawn.size());
  frame = std::move(drawn);
  std::tie(options.scale, options.pixel_aspect, options.origin) = std::tuple(1.0, 1, std::nullopt);
  prepared.glow = may_glow ? glow_of(figure) : RgbaImage();
}

// Scales the glow mask as its layer was scaled. Even the smallest glowing spot keeps one pixel,
// which gets the spot's own colour.
void scale_glow(const RgbaImage& unscaled, const Picks& picks, const ConvertOptions& options,
                Prepared& prepared) {
  const Size size = prepared.layers[0].colors().size();
  const RgbaImage mask = std::move(prepared.glow);
  // Several layers share one mask, which cannot follow the picks of each.
  prepared.glow =
      !picks.empty() && prepared.layers.size() == 1 ? picked(mask, picks) : resize(mask, size);
  if (unscaled.empty()) return;
  const auto glows = [&](int x, int y) -> std::uint8_t {
    return mask.at(x, y).a != 0 && unscaled.at(x, y).a >= options.alpha_threshold;
  };
  for (const auto& [pixel, source] : find_spots(generate(mask.size(), glows), size)) {
    Rgba8& glow = prepared.glow.at(pixel.x, pixel.y);
    if (glow.a > 128 &&
        !prepared.layers[0].keying().is_hole(prepared.layers[0].colors().at(pixel.x, pixel.y)))
      continue;
    glow.a = 255;
    RgbaImage color({1, 1}, unscaled.at(source.x, source.y));
    adjust_tone(color, tone_of(options));
    prepared.layers[0].set_color(pixel, color.pixels[0].rgb());
  }
}

}  // namespace

bool is_adjusted(const ConvertOptions& options) {
  return tone_of(options) != Tone{} || options.scale != Scale(1.0) || options.pixel_aspect != 1 ||
         options.sharpen != 0 || options.soft_alpha;
}

void check_options(const ConvertOptions& options) {
  check_range(Flag("--alpha-threshold"), options.alpha_threshold, 0, 255);
  check_range(Flag("--dither-strength"), options.dither_strength, 0, 1);
  check_range(Flag("--exposure"), options.exposure, -16, 16);
  check_range(Flag("--contrast"), options.contrast, 0, 16);
  check_range(Flag("--saturation"), options.saturation, 0, 16);
  check_range(Flag("--pixel-aspect"), options.pixel_aspect, 0.1, 10);
  check_range(Flag("--sharpen"), options.sharpen, 0, 16);
  if (options.outline != kOutlineInRamp)
    check_range(Flag("--outline"), options.outline.value_or(0), 0, 255);
  check_range(Flag("--tones"), options.tones.value_or(1), 1, kPaletteSize);
  if (options.keep_indices && options.keep_colors)
    throw UsageError("{} and {} contradict each other; give one", Flag("--keep-indices"),
                     Flag("--keep-colors"));
  if (options.mips.value_or(1) < 1)
    throw UsageError("{} is {}; expected 1 or more", Flag("--mips"), options.mips.value_or(1));
  if (const Point* point = options.origin ? std::get_if<Point>(&*options.origin) : nullptr) {
    for (const int value : {point->x, point->y})
      check_range(Flag("--origin"), value, -kMaxOrigin, kMaxOrigin);
  }
  const auto* size = std::get_if<Size>(&options.scale);
  if (size == nullptr)
    return check_range(Flag("--scale"), std::get<double>(options.scale), 0.001, 1000);
  check_picture_size(size->width, size->height);
  if (options.pixel_aspect != 1)
    throw UsageError("{} WxH fixes the size, so {} would do nothing; give {} a factor",
                     Flag("--scale"), Flag("--pixel-aspect"), Flag("--scale"));
}

Prepared prepare(Picture picture, RgbaImage glow_mask, const Palette& palette,
                 const ConvertOptions& given, const BakeContext& context) {
  Prepared prepared{.glow = read_glow(std::move(glow_mask), picture.size()),
                    .key = {palette.transparent, false, given.metric},
                    .warnings = std::move(picture.warnings)};
  std::optional<ConvertOptions> unscaled;
  if (picture.passes) take_passes(picture, palette, unscaled.emplace(given), prepared);
  const ConvertOptions& options = unscaled ? *unscaled : given;
  IndexedPicture* const indexed = picture.indexed();
  // Holes that needed no index in their file, as Doom's, may borrow one from a full palette.
  prepared.key.may_borrow =
      (picture.may_borrow_key || (indexed != nullptr && any_holes(indexed->texture))) &&
      palette.size() == kPaletteSize;
  OwnIndices own;
  if (indexed != nullptr) {
    own = prepare_indices(*indexed, palette, options, context, prepared);
    if (own.are_final && !options.color_key && !is_adjusted(options))
      prepared.key = {indexed->key, true, options.metric};
  } else if (!picture.known.empty()) {
    own = {unchanged_map(), colors_of(palette)};
    own.map.followed = own.map.followed & options.only.value_or(IndexSet::all());
  }
  if (indexed == nullptr && picture.known.empty() && !options.map.empty())
    prepared.warnings.push_back(
        {Warning::Kind::kIdleOption,
         Message::format("it has no indices for {} to move; {} makes holes of a colour",
                         Flag("--map"), Flag("--color-key"))});
  prepared.own = std::make_shared<const OwnIndices>(std::move(own));

  const ConvertOptions adjustments = with_filter(options, picture);
  Picks picks;
  RgbaImage before_scaling;  // Kept only for the glowing spots.
  prepared.layers = Layer::split(std::move(picture), prepared.own, palette, options);
  for (Layer& layer : prepared.layers) {
    // A plain conversion needs no true colour, and matches rows as they are decoded.
    if (!prepared.glow.empty() || options.mips > 1 || is_adjusted(options)) layer.expand();
    layer.set_origin(options.origin, context.default_origin);
    if (const std::optional<Srgb8> key =
            options.color_key ? options.color_key : layer.backdrop_to_cut())
      layer.cut_color(*key, palette);
    if (!prepared.glow.empty() && prepared.layers.size() == 1 &&
        scaled_size(layer.colors().size(), options) != layer.colors().size())
      before_scaling = layer.colors();
    if (is_adjusted(options)) picks = layer.adjust(adjustments, palette);
  }
  if (!prepared.glow.empty()) scale_glow(before_scaling, picks, options, prepared);
  return prepared;
}

Prepared prepare_colors(Picture picture, const std::optional<Palette>& palette,
                        const ConvertOptions& options, const Palette& stand_in,
                        BakeContext context) {
  if (!palette) require_colors(picture);
  picture.passes.reset();
  const ConvertOptions settled = with_filter(options, picture);
  if (const IndexedPicture* indexed = picture.indexed();
      indexed != nullptr && !indexed->colors.empty() && !context.history)
    picture.content = appearance(picture, {});
  if (!context.history)
    context.history = std::make_shared<PaletteHistory>(palette.value_or(stand_in));
  Prepared prepared = prepare(std::move(picture), {}, palette.value_or(stand_in), settled, context);
  prepared.layers[0].expand();
  return prepared;
}

}  // namespace palkiln
