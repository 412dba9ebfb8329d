#include "palkiln/analysis/entry_map.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "palkiln/analysis/palette_diff.h"
#include "palkiln/base/text.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/palette/key_colors.h"

namespace palkiln {
namespace {

// Pairs old entries with new ones by colour alone, whether or not they are reserved.
EntryMap pair_entries(const Palette& before, const Palette& after) {
  const PaletteDiff diff = diff_palettes(before, after);
  EntryMap map{.lost = diff.changed | diff.removed};
  for (const std::uint8_t index : (IndexSet::range(0, before.size() - 1) - map.lost).indices())
    map.follow(index, index);
  for (const auto [from, to] : diff.moved) map.follow(from, to);

  IndexSet open = diff.changed | diff.added;
  const auto try_nudge = [&](std::uint8_t from, int new_index) {
    if (!map.lost.contains(from) || new_index < 0 || new_index >= after.size() ||
        !open.contains(new_index) ||
        ciede2000(to_cielab(before[from]), to_cielab(after[new_index])) >= kLargestNudge)
      return;
    map.follow(from, new_index);
    map.nudged.insert(from);
    open.erase(new_index);
  };
  // An entry may have been nudged, and also moved along with its neighbours.
  for (const std::uint8_t from : map.lost.indices()) {
    try_nudge(from, from);
    if (from > 0 && map.followed.contains(from - 1)) try_nudge(from, map.to[from - 1] + 1);
    if (from < 255 && map.followed.contains(from + 1)) try_nudge(from, map.to[from + 1] - 1);
  }
  return map;
}

IndexSet entries_led_to(const EntryMap& map, std::optional<std::uint8_t> new_index) {
  IndexSet entries;
  for (const std::uint8_t index : map.followed.indices()) {
    if (map.to[index] == new_index) entries.insert(index);
  }
  return entries;
}

EntryMap with_holes(EntryMap map, const IndexSet& holes, const Palette& after) {
  const IndexSet displaced = entries_led_to(map, after.transparent);
  map.holes = holes;
  map.followed = map.followed - displaced - holes;
  map.lost = (map.lost | displaced) - holes;
  return map;
}

// True if a quarter of the colours of a picture's own palette were followed, which does not happen
// by chance. Black, white and key colours do not count, since palettes are padded with them.
bool is_earlier_state(const Palette& own_colors, const EntryMap& map) {
  std::set<Srgb8> all, followed;
  for (const std::uint8_t index : own_colors.visible().indices()) {
    if (own_colors[index] == kBlack || own_colors[index] == kWhite ||
        is_plainly_a_key(own_colors[index]))
      continue;
    all.insert(own_colors[index]);
    if (map.followed.contains(index)) followed.insert(own_colors[index]);
  }
  return 4 * followed.size() >= all.size();
}

Warning lost_warning(const std::bitset<kPaletteSize>& bits, std::uint64_t pixels,
                     std::string_view others = {}) {
  IndexSet entries;
  for (int index = 0; index < kPaletteSize; ++index) {
    if (bits[index]) entries.insert(index);
  }
  return {.kind = Warning::Kind::kChanged,
          .text = fmt::format(
              "the palette no longer has the colour of {} {}, so {}{} went to the nearest "
              "colour; --keep-indices keeps every index",
              entries.size() == 1 ? "entry" : "entries", entries.to_string(),
              count_of(pixels, "pixel"), others),
          .lost_entries = bits,
          .lost_pixels = pixels};
}

}  // namespace

EntryMap unchanged_map() {
  EntryMap map;
  for (int index = 0; index < kPaletteSize; ++index) map.follow(index, index);
  return map;
}

EntryMap follow_edit(const Palette& before, const Palette& after) {
  EntryMap map = pair_entries(before, after);
  map.lost = map.lost | IndexSet::range(before.size(), kPaletteSize - 1);
  return with_holes(map, {}, after);
}

EntryMap follow_table(std::span<const Rgba8> own_colors, const Palette& palette) {
  Palette before;
  for (const Rgba8 color : own_colors.first(std::min<std::size_t>(own_colors.size(), kPaletteSize)))
    before.colors.push_back(color.rgb());
  EntryMap map = pair_entries(before, palette);
  const std::optional<std::uint8_t> key = palette.transparent;

  if (!is_earlier_state(before, map)) {
    map = {};
    for (int index = 0; index < std::min(before.size(), palette.size()); ++index) {
      if (before[index] == palette[index]) map.follow(index, index);
    }
    return with_holes(map, entries_led_to(map, key), palette);
  }

  // The picture's own palette does not say which entry was transparent. Take the entry that has
  // moved to the transparent index, unless that index held a key colour and no longer does.
  IndexSet holes = entries_led_to(map, key);
  if (key && is_plainly_a_key(before[*key]) && !is_plainly_a_key(palette[*key])) {
    holes = IndexSet::range(*key, *key);
  } else if (!holes.empty() && !holes.contains(*key) &&
             (palette[*key] == kBlack || palette[*key] == kWhite)) {
    holes = {};  // Black or white may match by chance.
  }
  return with_holes(map, holes, palette);
}

IndexTable table_of(const EntryMap& map, std::span<const Rgba8> old_colors,
                    const Quantizer& quantizer) {
  IndexTable table = map.to;
  for (const std::uint8_t index :
       (IndexSet::range(0, static_cast<int>(old_colors.size()) - 1) - map.followed).indices())
    table[index] = quantizer.nearest(old_colors[index].rgb());
  return table;
}

void look_up(IndexedImage& image, const IndexTable& table) {
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    if (image.holes.empty() || image.holes.pixels[i] == 0) image.pixels[i] = table[image.pixels[i]];
  }
}

void look_up(Texture& texture, const IndexTable& table) {
  for (std::vector<IndexedImage>& level : texture.levels) {
    for (IndexedImage& image : level) look_up(image, table);
  }
}

Warnings warn_of_lost_entries(const Texture& texture, const IndexSet& lost) {
  if (lost.empty()) return {};
  std::bitset<kPaletteSize> entries;
  std::uint64_t pixels = 0;
  for (const IndexedImage& layer : texture.levels[0]) {
    for (int y = 0; y < layer.height; ++y) {
      for (int x = 0; x < layer.width; ++x) {
        if (!lost.contains(layer.at(x, y)) || layer.is_hole(x, y)) continue;
        entries.set(layer.at(x, y));
        ++pixels;
      }
    }
  }
  return pixels == 0 ? Warnings() : Warnings{lost_warning(entries, pixels)};
}

void add_up_lost_entries(Warnings& warnings) {
  constexpr std::size_t kMostNamed = 4;
  std::bitset<kPaletteSize> entries;
  std::uint64_t pixels = 0;
  std::set<std::string> seen;  // Several tables of a project may read one file.
  std::vector<std::string> files;
  for (const Warning& warning : warnings) {
    if (warning.lost_pixels == 0 || !seen.insert(warning.file).second) continue;
    entries |= warning.lost_entries;
    pixels += warning.lost_pixels;
    files.push_back(warning.file);
  }
  if (files.empty()) return;

  const std::size_t count = files.size();
  files.resize(std::min(count, kMostNamed));
  const std::string where = fmt::format(" in {} pictures ({}{})", count, join(files, ", "),
                                        count > kMostNamed ? " and more" : "");
  Warning total = lost_warning(entries, pixels, count > 1 ? where : "");
  if (count == 1) total.file = files[0];
  std::erase_if(warnings, [](const Warning& warning) { return warning.lost_pixels != 0; });
  warnings.push_back(std::move(total));
}

}  // namespace palkiln
