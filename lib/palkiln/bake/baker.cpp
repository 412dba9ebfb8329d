#include "palkiln/bake/baker.h"

#include "palkiln/bake/glow.h"
#include "palkiln/base/lists.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/retouch.h"
#include "palkiln/image/trim.h"
#include "palkiln/quantize/mips.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

// Changes `image` to `retouched`. Makes the same changes in `colors`, unless that is empty, so that
// the mip levels show them too.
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

// Adds a row or a column on each side where the sprite touches the edge.
void make_room_for_outline(Matched& matched, Raster<std::int16_t>& entries) {
  const Rect solid = trimmed_area(matched.image),
             canvas{0, 0, matched.image.width, matched.image.height};
  const Rect area = joined(canvas, {solid.x - 1, solid.y - 1, solid.width + 2, solid.height + 2});
  if (area == canvas || used_indices(matched.image).empty()) return;
  matched.margin = Point{} - area.corner();
  matched.image = reframe(matched.image, area);
  if (!matched.colors.empty()) matched.colors = RgbaImage(crop(matched.colors, area));
  if (!entries.empty()) entries = crop(entries, area, std::int16_t{-1});
}

// Despeckles all but the pixels that glow or stand for a thin part, since those are there on
// purpose.
IndexedImage despeckled(const IndexedImage& image, const Prepared& prepared, bool is_tile) {
  IndexedImage result = despeckle(image, is_tile);
  for (int y = 0; y < image.height && (prepared.figure || !prepared.glow.empty()); ++y) {
    for (int x = 0; x < image.width; ++x) {
      const bool is_meant = (!prepared.glow.empty() && prepared.glow.at(x, y).a > 128) ||
                            (prepared.figure && prepared.figure->pixels.at(x, y).is_detail);
      if (is_meant && !image.is_hole(x, y)) result.set(x, y, image.at(x, y));
    }
  }
  return result;
}

}  // namespace

Baked Baker::match(const Prepared& prepared) const {
  Baked baked{.key = prepared.key, .warnings = prepared.warnings};
  baked.key.metric = options_.metric;
  const int levels = options_.mips.value_or(prepared.levels);
  for (const Layer& layer : prepared.layers) {
    Matched matched = match_layer(prepared, layer, levels);
    if (baked.texture.layer_count() == 0) append(baked.warnings, std::move(matched.warnings));
    baked.whole = matched.whole;
    baked.kept = matched.kept;
    baked.margin = matched.margin;
    baked.texture.add_layer(
        finish(std::move(matched.image), std::move(matched.colors), levels, matched.has_materials));
  }

  Texture own_mips;
  own_mips.levels = prepared.own_mips;
  if (const OwnIndices& own = *prepared.own; !own_mips.levels.empty() && !own.are_final)
    look_up(own_mips, table_of(own.map, own.colors, quantizer()));
  for (std::vector<IndexedImage>& level : own_mips.levels)
    baked.texture.levels.push_back(swapped(std::move(level)));
  return baked;
}

Matched Baker::match_layer(const Prepared& prepared, const Layer& layer, int levels) const {
  IndexedImage image = layer.match(quantizer());
  if (const std::optional<Srgb8> key = layer.backdrop_to_cut()) {
    Layer keyed = layer;
    keyed.cut_color(*key, palette_);
    return match_layer(prepared, keyed, levels);
  }
  if (!prepared.glow.empty()) quantizer().add_glow(layer.colors(), prepared.glow, image);
  Warnings warnings = layer.check_holes(image);
  append(warnings, check_glow(layer.colors(), prepared.glow, image, palette_));
  if (prepared.glow.empty() && !prepared.figure && !options_.only)
    append(warnings, layer.check_fullbrights(image, palette_));

  Raster<std::int16_t> outlines;
  if (prepared.figure) outlines = painter().paint(*prepared.figure, layer.colors(), image);
  RgbaImage colors = levels <= 1       ? RgbaImage()
                     : prepared.figure ? to_rgba(image, palette_)
                                       : layer.to_colors();
  if (options_.despeckle)
    retouch(image, despeckled(image, prepared, options_.wrap), colors, palette_);
  const bool has_origin = image.origin.has_value();
  Matched matched{std::move(image), std::move(colors),          {}, {}, std::move(warnings),
                  has_origin,       prepared.figure.has_value()};
  // The layers of a texture must stay of one size.
  if (options_.outline && !options_.wrap && prepared.layers.size() == 1 &&
      (prepared.figure || options_.outline == kOutlineInRamp))
    make_room_for_outline(matched, outlines);
  if (options_.outline) draw_outline(outlines, matched);

  matched.whole = matched.image.size();
  matched.kept = options_.trim ? trimmed_area(matched.image)
                               : Rect{0, 0, matched.whole.width, matched.whole.height};
  if (options_.trim) matched.image = reframe(matched.image, matched.kept);
  if (options_.trim && !matched.colors.empty())
    matched.colors = RgbaImage(crop(matched.colors, matched.kept));
  return matched;
}

// For kOutlineInRamp, `entries` has the outline's entry beside each pixel. Where it is -1, or if it
// is empty, the pixel's own index decides.
void Baker::draw_outline(const Raster<std::int16_t>& entries, Matched& matched) const {
  IndexTable by_index;
  by_index.fill(static_cast<std::uint8_t>(*options_.outline));
  const bool is_in_ramp = options_.outline == kOutlineInRamp;
  for (const std::uint8_t index : is_in_ramp ? used_indices(matched.image).indices() : Bytes())
    by_index[index] = painter().outline_of(index);
  const IndexSet glowing = palette_.glowing();  // An outline in a ramp never glows.
  const auto index_beside = [&](Point at) {
    const int own = is_in_ramp && !entries.empty() ? entries.at(at.x, at.y) : -1;
    return own >= 0 && !glowing.contains(own) ? static_cast<std::uint8_t>(own)
                                              : by_index[matched.image.at(at.x, at.y)];
  };
  retouch(matched.image, outline(matched.image, index_beside, options_.wrap), matched.colors,
          palette_);
}

std::vector<IndexedImage> Baker::finish(IndexedImage image, RgbaImage colors, int levels,
                                        bool has_materials) const {
  levels = std::min(levels, full_level_count(image.size()));
  // Averaging would take pixels out of reserved and tied ramps, and would stop cycling entries from
  // cycling. A picture that uses such entries gets the crisp filter by default.
  IndexSet kept = palette_.cycling() | palette_.reserved;
  for (const MaterialTie& tie : options_.material) {
    for (const IndexSet& ramp : tie.ramps) kept = kept | ramp;
  }
  const bool keeps_entries = levels > 1 && !(used_indices(image) & kept).empty();
  return swapped(make_mips(
      std::move(image), std::move(colors), levels, quantizer(),
      options_.filter.value_or(keeps_entries || has_materials ? Filter::kCrisp : Filter::kArea)));
}

std::vector<IndexedImage> Baker::swapped(std::vector<IndexedImage> images) const {
  if (!swap_) return images;
  for (IndexedImage& image : images) look_up(image, *swap_);
  return images;
}

Baker::Baker(Palette palette, ConvertOptions options, BakeContext context)
    : palette_(std::move(palette)), options_(std::move(options)), context_(std::move(context)) {
  check_options(options_);
  if (!context_.history) context_.history = std::make_shared<PaletteHistory>(palette_);
  for (const RampPair& move : options_.map) {
    if (const IndexSet past = move.to - IndexSet::range(0, palette_.size() - 1); !past.empty())
      throw UsageError("{}: the palette has no entry {}", Flag("--map"), past.to_string());
  }
  if (options_.outline >= 0 && !palette_.visible().contains(*options_.outline)) {
    throw UsageError(
        "{}: index {} is {}", Flag("--outline"), *options_.outline,
        options_.outline == palette_.transparent ? "the key" : "past the palette's end");
  }
  for (const MaterialTie& tie : options_.material) {
    for (const IndexSet& ramp : tie.ramps) {
      if (ramp.empty() || !(ramp - palette_.visible()).empty())
        throw UsageError("{}: {} must be tied to entries that show a colour, and those are {}",
                         Flag("--material"), tie.name, palette_.visible().to_string());
    }
  }
  check_ramp_pairs(palette_, options_.swap, Flag("--swap"));
  if (!options_.swap.empty()) swap_ = make_swap_table(palette_, options_.swap);
  check_some_allowed(palette_.matchable());
  if (options_.only && allowed(palette_.visible()).empty())
    throw UsageError("{}: all of {} is the key, excluded, spare or past the palette's end",
                     Flag("--only"), options_.only->to_string());
}

// The members of `entries` that a pixel may be matched to. Reserved entries count only if `--only`
// names them, and cycling entries only where there is nothing else.
IndexSet Baker::allowed(const IndexSet& entries) const {
  const IndexSet left = (entries - palette_.excluded - palette_.spare) &
                        options_.only.value_or(IndexSet::all() - palette_.reserved);
  return (left - palette_.cycling()).empty() ? left : left - palette_.cycling();
}

const MaterialPainter& Baker::painter() const {
  std::call_once(has_painter_, [&] {
    const IndexSet plain = allowed(palette_.visible() - palette_.fullbright);
    painter_.emplace(palette_, options_, *context_.history,
                     plain.empty() ? allowed(palette_.glowing()) : plain);
  });
  return *painter_;
}

const Quantizer& Baker::quantizer() const {
  std::call_once(has_quantizer_, [&] {
    const IndexSet plain = allowed(palette_.visible() - palette_.fullbright),
                   glowing = allowed(palette_.glowing());
    quantizer_.emplace(
        palette_,
        QuantizeOptions{options_.metric, options_.dither, options_.dither_strength, options_.wrap},
        plain.empty() ? glowing : plain,
        glowing.empty() ? palette_.glowing() - palette_.reserved : glowing);
  });
  return *quantizer_;
}

}  // namespace palkiln
