#include "palkiln/bake/baker.h"

#include <algorithm>
#include <utility>

#include "palkiln/bake/glow.h"
#include "palkiln/bake/layer.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"
#include "palkiln/image/retouch.h"
#include "palkiln/image/trim.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/quantize/mips.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

void check_ranges(const BakeOptions& options) {
  const Adjustments& adjust = options.adjust;
  check_range("alpha_threshold", options.quantize.alpha_threshold, 0, 255);
  check_range("exposure", adjust.tone.exposure, -16, 16);
  check_range("contrast", adjust.tone.contrast, 0, 16);
  check_range("saturation", adjust.tone.saturation, 0, 16);
  check_range("pixel_aspect", adjust.pixel_aspect, 0.1, 10);
  check_range("sharpen", adjust.sharpen, 0, 16);
  check_range("outline", options.outline.value_or(0), 0, 255);
  if (options.mips.value_or(1) < 1)
    throw UsageError("mips is {}; expected 1 or more", *options.mips);
  if (const auto* factor = std::get_if<double>(&adjust.scale))
    check_range("scale", *factor, 0.001, 1000);
  if (const auto* size = std::get_if<Size>(&adjust.scale))
    check_picture_size(size->width, size->height);
  for (const std::optional<Origin>& origin : {options.origin, options.default_origin}) {
    const Point* point = origin ? std::get_if<Point>(&*origin) : nullptr;
    if (point == nullptr) continue;
    for (const int value : {point->x, point->y})
      check_range("origin", value, -kMaxOrigin, kMaxOrigin);
  }
}

void check_agreement(const BakeOptions& options, const Palette& palette) {
  if (std::holds_alternative<Size>(options.adjust.scale) && options.adjust.pixel_aspect != 1) {
    throw UsageError(
        "--scale WxH fixes the size, so --pixel-aspect would do nothing; give --scale a factor");
  }
  if (options.outline && !palette.visible().contains(*options.outline)) {
    throw UsageError("--outline: index {} is {}", *options.outline,
                     options.outline == palette.transparent ? "the key" : "past the palette's end");
  }
  check_ramp_pairs(palette, options.swap, "--swap");
}

// True if the mip levels that a file came with would no longer fit its picture.
bool changes_picture(const BakeOptions& options) {
  return options.adjust != Adjustments{} || options.color_key || options.despeckle ||
         options.outline || options.trim;
}

// Changes `image` to `retouched`. `colors`, unless it is empty, follows, so that mips show it too.
void retouch(IndexedImage& image, IndexedImage retouched, RgbaImage& colors,
             const Palette& palette) {
  for (int y = 0; y < colors.height; ++y) {
    for (int x = 0; x < colors.width; ++x) {
      const bool is_hole = retouched.is_hole(x, y);
      if (retouched.at(x, y) != image.at(x, y) || is_hole != image.is_hole(x, y))
        colors.at(x, y) = with_alpha(palette[retouched.at(x, y)], is_hole ? 0 : 255);
    }
  }
  image = std::move(retouched);
}

}  // namespace

// Everything that happens to a pixel, in order. The indices of an indexed picture have been paired
// with the palette's entries already, by `read_own_indices`.
void Baker::bake_layer(Layer layer, bool is_first, const RgbaImage& glow, Baked& baked) const {
  const bool is_tile = options_.quantize.wrap;
  const int mips = options_.mips.value_or(1);

  // In true colour. A plain conversion needs none of this, and matches rows as they are decoded.
  if (needs_colors(glow)) layer.expand();
  layer.place_origin(options_);
  if (options_.color_key) layer.cut_color(*options_.color_key);
  if (options_.adjust != Adjustments{}) layer.adjust(options_.adjust, is_tile);
  const RgbaImage scaled_glow = glow.empty() ? glow : resize(glow, layer.colors().size());

  parallel_for(ways_.size(), [&](std::size_t way) {
    const Quantizer& quantizer = this->quantizer(way);
    Matched& matched = baked.ways[way];

    // From colours to indices.
    IndexedImage image = layer.match(quantizer);
    if (!glow.empty()) quantizer.add_glow(layer.colors(), scaled_glow, image);
    if (way == 0 && is_first) {
      append(baked.warnings, layer.check_holes(image));
      append(baked.warnings, check_glow(layer.colors(), scaled_glow, image, palette_));
    }

    // On the indices.
    RgbaImage colors = mips > 1 || keeps_colors_ ? layer.colors() : RgbaImage();
    if (options_.despeckle) retouch(image, despeckle(image, is_tile), colors, palette_);
    if (options_.outline)
      retouch(image, outline(image, *options_.outline, is_tile), colors, palette_);
    matched.whole = image.size();
    matched.kept = options_.trim ? trimmed_area(image) : Rect{0, 0, image.width, image.height};
    if (options_.trim) {
      image = reframe(image, matched.kept);
      if (!colors.empty()) colors = RgbaImage(crop(colors, matched.kept));
    }

    // The smaller levels are filtered from true colour, and matched in their turn.
    if (keeps_colors_ && is_first) {
      // Jobs make their own mips from these colours, so the swap must show in them.
      matched.colors = colors;
      IndexedImage unswapped = image;
      retouch(unswapped, swapped({image})[0], matched.colors, palette_);
    }
    const int levels = std::min(mips, full_level_count(image.size()));
    matched.texture.add_layer(
        swapped(make_mips(std::move(image), std::move(colors), levels, quantizer)));
  });

  if (!is_first) return;
  if (!layer.keeps_indices()) baked.key = {palette_.transparent, false, options_.quantize.metric};
  if (keeps_colors_) baked.source = layer.colors();
  baked.keying = layer.keying();
}

Baked Baker::bake(Picture picture, RgbaImage glow_mask) const {
  if (is_stand_in_) require_colors(picture);
  const RgbaImage glow = read_glow(std::move(glow_mask), picture.size());
  Baked baked{.ways = std::vector<Matched>(ways_.size()), .warnings = std::move(picture.warnings)};

  std::vector<std::vector<IndexedImage>> old_mips;
  OwnIndices own;
  bool has_own_mask = false;
  if (IndexedPicture* indexed = picture.indexed()) {
    has_own_mask = any_holes(indexed->texture);
    if (input_palette_ && indexed->colors.empty()) {
      append(baked.warnings, check_fresh(*indexed, *input_palette_));
      cut_implied_holes(*indexed, *input_palette_);
      indexed->colors = colors_of(*input_palette_);
    }
    // A picture that is only prepared keeps the colours of its own table.
    own = ways_.empty() && !indexed->colors.empty()
              ? OwnIndices{.colors = indexed->colors}
              : read_own_indices(*indexed, palette_, options_, baked.warnings);
    baked.key = {indexed->key, true, options_.quantize.metric};

    if (const int count = indexed->texture.layer_count(); options_.trim && count > 1) {
      throw Error("its {} layers share one size, so --trim cannot apply; choose one with --layer",
                  count);
    }
    auto& levels = indexed->texture.levels;
    if (!options_.mips) std::move(levels.begin() + 1, levels.end(), std::back_inserter(old_mips));
    levels.resize(1);
  } else if (!picture.known.empty()) {
    own = {unchanged_map(), colors_of(palette_)};
    own.map.followed = own.map.followed & options_.only.value_or(IndexSet::all());
  }

  bool is_first = true;
  for (Layer& layer : Layer::split(std::move(picture), own, palette_, options_))
    bake_layer(std::move(layer), std::exchange(is_first, false), glow, baked);
  // Holes that needed no index in their file, as Doom's, may borrow one from a palette that has
  // none to spare.
  if (has_own_mask && palette_.size() == kPaletteSize) baked.key.may_borrow = true;

  if (!changes_picture(options_) && glow.empty()) {
    for (std::size_t way = 0; way < ways_.size() && !old_mips.empty(); ++way) {
      Texture mips;
      mips.levels = old_mips;
      if (!own.are_final) look_up(mips, table_of(own.map, own.colors, quantizer(way)));
      for (std::vector<IndexedImage>& level : mips.levels)
        baked.ways[way].texture.levels.push_back(swapped(std::move(level)));
    }
  } else if (!old_mips.empty()) {
    baked.warnings.push_back(
        {Warning::Kind::kLeftOut,
         "its mip levels no longer fit the picture, and were left out; --mips makes new ones"});
  }
  return baked;
}

std::vector<IndexedImage> Baker::swapped(std::vector<IndexedImage> images) const {
  if (!swap_) return images;
  for (IndexedImage& image : images) look_up(image, *swap_);
  return images;
}

bool Baker::needs_colors(const RgbaImage& glow) const {
  return keeps_colors_ || !glow.empty() || options_.mips > 1 || ways_.size() != 1;
}

Baker::Baker(Palette palette, BakeOptions options, const BakeExtras& extras)
    : palette_(std::move(palette)),
      options_(std::move(options)),
      keeps_colors_(extras.keeps_colors),
      is_stand_in_(extras.is_stand_in),
      input_palette_(extras.input_palette),
      ways_(extras.ways.value_or(std::vector{options_.quantize})) {
  check_ranges(options_);
  check_agreement(options_, palette_);
  check_range("dither_strength", options_.quantize.dither_strength, 0, 1);
  if (ways_.empty()) return;
  if (!options_.swap.empty()) swap_ = make_swap_table(palette_, options_.swap);
  check_some_allowed(palette_.usable());
  if (options_.only && (*options_.only & (palette_.usable() | palette_.glowing())).empty())
    throw UsageError("--only: all of {} is the key, excluded or past the palette's end",
                     options_.only->to_string());
}

const Quantizer& Baker::quantizer(std::size_t way) const {
  std::call_once(has_quantizers_, [&] {
    quantizers_.clear();  // An earlier try may have run out of memory half way.
    const IndexSet only = options_.only.value_or(IndexSet::all());
    const IndexSet plain = palette_.usable() & only, glowing = palette_.glowing() & only;
    for (const QuantizeOptions& options : ways_)
      quantizers_.emplace_back(palette_, options, plain.empty() ? glowing : plain,
                               glowing.empty() ? palette_.glowing() : glowing);
  });
  return quantizers_[way];
}

}  // namespace palkiln
