#include "palkiln/formats/keys.h"

#include <algorithm>
#include <cstring>

#include "palkiln/palette/key_colors.h"
#include "palkiln/quantize/nearest.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

constexpr std::uint8_t kQuakeHole = 255;

// The highest index that no level uses; failing that, one that at least the full size does not.
std::uint8_t borrow_index(const Texture& texture) {
  IndexSet unused = IndexSet::all() - used_indices(texture);
  if (unused.empty()) unused = IndexSet::all() - used_indices(texture.image());
  return unused.empty() ? kPaletteSize - 1 : unused.indices().back();
}

// A hole's pixel holds index 0, so only for that index must the mask be checked.
bool uses_index(const IndexedImage& image, std::uint8_t index) {
  return index == 0 ? used_indices(image).contains(0)
                    : std::memchr(image.pixels.data(), index, image.pixels.size()) != nullptr;
}

Message advice_on_key(const Palette& palette) {
  const std::optional<std::uint8_t> likely = likely_key(palette);
  if (!likely) return Message::format("choose one with {} N", Flag("--transparent"));
  return Message::format("if entry {0} ({1}) is meant for holes, give {2}", *likely,
                         to_hex(palette[*likely]), Flag("--transparent", *likely));
}

}  // namespace

std::optional<std::uint8_t> choose_key(const Texture& texture, const Palette& palette,
                                       const KeyWish& wish, HoleStyle style) {
  if (style == HoleStyle::kNoKey) return std::nullopt;
  if (style == HoleStyle::kQuakeKey) {
    const auto blocks_key = [](const IndexedImage& layer) { return uses_index(layer, kQuakeHole); };
    const bool may_move = palette.transparent == kQuakeHole && any_holes(texture);
    if (!may_move && std::ranges::any_of(texture.levels[0], blocks_key))
      throw Error("a solid pixel has index 255, which Quake takes for a hole; give {}",
                  Flag("--transparent", 255));
    return kQuakeHole;
  }

  const bool is_named = style != HoleStyle::kPalettesKey;
  if (wish.index && (is_named || wish.index == palette.transparent)) return wish.index;
  if (!any_holes(texture)) return std::nullopt;
  if (wish.index && palette.transparent) {
    throw Error("its holes have index {0}, and the format cannot say so; give {1}", *wish.index,
                Flag("--transparent", *wish.index));
  }
  if (palette.transparent) return palette.transparent;
  if (style == HoleStyle::kKeyOrMask &&
      (!wish.may_borrow || used_indices(texture).size() == kPaletteSize))
    return std::nullopt;
  if (is_named && wish.may_borrow) return borrow_index(texture);
  if (palette.size() < kPaletteSize) return palette.size();
  throw Error("it has holes, and the palette has no transparent index for them; {}",
              advice_on_key(palette));
}

Warnings free_key(Texture& texture, std::uint8_t key, const Palette& palette, Metric metric) {
  Warnings warnings;
  for (int level = 0; level < texture.level_count(); ++level) {
    for (IndexedImage& image : texture.levels[level]) {
      if (!uses_index(image, key)) continue;
      const std::uint8_t nearest =
          PaletteScan(palette, palette.matchable() - IndexSet::range(key, key), metric)
              .nearest(palette[key]);
      for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
          if (image.at(x, y) == key && !image.is_hole(x, y)) image.at(x, y) = nearest;
        }
      }
      if (level > 0 || !warnings.empty()) continue;
      warnings.push_back(
          {Warning::Kind::kChanged,
           fmt::format("its solid pixels of index {}, which is the key, became {}", key, nearest)});
    }
  }
  return warnings;
}

Warnings apply_key(Texture& texture, const Palette& palette, const KeyWish& wish, HoleStyle style) {
  const std::optional<std::uint8_t> key = choose_key(texture, palette, wish, style);
  if (!key) return {};
  Warnings warnings = free_key(texture, *key, palette, wish.metric);
  const bool is_the_files_own = wish.index == key && style != HoleStyle::kPalettesKey;
  if (*key == palette.size() && !palette.transparent && !is_the_files_own) {
    warnings.push_back(
        {Warning::Kind::kAssumed,
         Message::format(
             "the palette has no transparent index, so holes got {0}, the first past its end; {1}",
             *key,
             likely_key(palette)
                 ? advice_on_key(palette)
                 : Message::format("{} settles that", Flag("--transparent", *key)))});
  }
  for (auto& level : texture.levels) {
    for (IndexedImage& image : level) image = with_key(std::move(image), *key);
  }
  return warnings;
}

}  // namespace palkiln
