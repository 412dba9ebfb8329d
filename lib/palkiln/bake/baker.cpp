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

Baked Baker::match(const Prepared& prepared) const {
  Baked baked{.key = prepared.key, .warnings = prepared.warnings};
  baked.key.metric = options_.metric;
  const int levels = options_.mips.value_or(prepared.levels);
  for (const Layer& layer : prepared.layers) {
    Matched matched = match_layer(prepared, layer, levels);
    if (baked.texture.layer_count() == 0) append(baked.warnings, std::move(matched.warnings));
    baked.whole = matched.whole;
    baked.kept = matched.kept;
    baked.texture.add_layer(finish(std::move(matched.image), std::move(matched.colors), levels));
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

  RgbaImage colors = levels > 1 ? layer.to_colors() : RgbaImage();
  if (options_.despeckle) retouch(image, despeckle(image, options_.wrap), colors, palette_);
  if (options_.outline)
    retouch(image, outline(image, *options_.outline, options_.wrap), colors, palette_);
  const Size whole = image.size();
  const bool has_origin = image.origin.has_value();
  const Rect kept = options_.trim ? trimmed_area(image) : Rect{0, 0, whole.width, whole.height};
  if (options_.trim) image = reframe(image, kept);
  if (options_.trim && !colors.empty()) colors = RgbaImage(crop(colors, kept));
  return {std::move(image), std::move(colors), whole, kept, std::move(warnings), has_origin};
}

std::vector<IndexedImage> Baker::finish(IndexedImage image, RgbaImage colors, int levels) const {
  levels = std::min(levels, full_level_count(image.size()));
  // Averaged levels would stand still.
  const bool cycles = levels > 1 && !(used_indices(image) & palette_.cycling()).empty();
  return swapped(make_mips(std::move(image), std::move(colors), levels, quantizer(),
                           options_.filter.value_or(cycles ? Filter::kCrisp : Filter::kArea)));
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
  if (options_.outline && !palette_.visible().contains(*options_.outline)) {
    throw UsageError(
        "{}: index {} is {}", Flag("--outline"), *options_.outline,
        options_.outline == palette_.transparent ? "the key" : "past the palette's end");
  }
  check_ramp_pairs(palette_, options_.swap, Flag("--swap"));
  if (!options_.swap.empty()) swap_ = make_swap_table(palette_, options_.swap);
  check_some_allowed(palette_.matchable());
  if (options_.only && (*options_.only & (palette_.usable() | palette_.glowing())).empty())
    throw UsageError("{}: all of {} is the key, excluded or past the palette's end", Flag("--only"),
                     options_.only->to_string());
}

const Quantizer& Baker::quantizer() const {
  std::call_once(has_quantizer_, [&] {
    const IndexSet only = options_.only.value_or(IndexSet::all());
    // Entries that cycle are taken only where there is nothing else.
    const auto still = [&](const IndexSet& entries) {
      return (entries - palette_.cycling()).empty() ? entries : entries - palette_.cycling();
    };
    const IndexSet plain = still(palette_.usable() & only),
                   glowing = still(palette_.glowing() & only);
    quantizer_.emplace(
        palette_,
        QuantizeOptions{options_.metric, options_.dither, options_.dither_strength, options_.wrap},
        plain.empty() ? glowing : plain, glowing.empty() ? palette_.glowing() : glowing);
  });
  return *quantizer_;
}

}  // namespace palkiln
