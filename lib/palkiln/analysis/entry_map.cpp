#include "palkiln/analysis/entry_map.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "palkiln/base/text.h"
#include "palkiln/quantize/nearest.h"

namespace palkiln {
namespace {

// Added before rounding down. It is a little over a half, so that a half still rounds up after the
// lock file has cut a place to six decimals.
constexpr double kHalfRoundingUp = 0.5001;

// True if `index` and `index + 1` are both followed, are still in that order, and have no other old
// entry between them. New entries may lie between them.
bool stays_joined(const EntryMap& map, int index) {
  if (index >= kPaletteSize - 1 || !map.followed.contains(index) ||
      !map.followed.contains(index + 1))
    return false;
  const int low = map.to[index], high = map.to[index + 1];
  return low <= high &&
         (high - low <= 1 || std::ranges::none_of(map.followed.indices(), [&](std::uint8_t other) {
            return map.to[other] > low && map.to[other] < high;
          }));
}

std::string spell_place(double place) { return fmt::format("{}", std::round(place * 1e6) / 1e6); }

// One FROM:TO pair, as `--map` takes it.
std::string spell_move(const IndexSet& from, const IndexSet& to) {
  std::string text = from.to_string() + ':' + (to.empty() ? "none" : to.to_string());
  std::ranges::replace(text, ',', '+');
  return text;
}

void remove_from_doubts(std::vector<Doubt>& doubts, const IndexSet& entries) {
  for (Doubt& doubt : doubts) doubt.from = doubt.from - entries;
  std::erase_if(doubts, [](const Doubt& doubt) { return doubt.from.empty(); });
}

// The names of the ramps that hold these entries, or else their numbers.
std::string label_of(const Palette& palette, const IndexSet& entries) {
  std::vector<std::string> names;
  for (const Ramp& ramp : palette.ramps) {
    if (!(ramp.entries() & entries).empty()) names.push_back(ramp.name);
  }
  return names.empty() ? entries.to_string() : join(names, ",");
}

// The new entry nearest to `place` that glows if and only if the old entry `index` did. In a
// resized ramp that glows only in part, plain rounding could switch a pixel's glow on or off.
std::uint8_t entry_that_glows_alike(int index, double place, const Palette& before,
                                    const Palette& after) {
  const int nearest = static_cast<int>(std::floor(place + kHalfRoundingUp));
  const Ramp *was = ramp_at(before, index), *is = ramp_at(after, nearest);
  const bool is_resized = was != nullptr && is != nullptr && was->length != is->length;
  IndexSet choices = is_resized ? is->entries()
                                : IndexSet::range(static_cast<int>(std::floor(place + 1e-3)),
                                                  static_cast<int>(std::ceil(place - 1e-3)));
  choices =
      before.fullbright.contains(index) ? choices & after.fullbright : choices - after.fullbright;
  if (choices.empty()) return nearest;
  return std::ranges::min(choices.indices(), {},
                          [&](int entry) { return std::abs(entry - place); });
}

Warning lost_warning(const std::bitset<kPaletteSize>& bits, std::uint64_t pixels,
                     std::string_view in_pictures = {}) {
  IndexSet entries;
  for (int index = 0; index < kPaletteSize; ++index) {
    if (bits[index]) entries.insert(index);
  }
  return {.kind = Warning::Kind::kChanged,
          .text = Message::format("the palette no longer has {} {}, so {}{} went to the nearest "
                                  "colour; {} keeps every index",
                                  entries.size() == 1 ? "entry" : "entries", entries.to_string(),
                                  count_of(pixels, "pixel"), in_pictures, Flag("--keep-indices")),
          .lost_entries = bits,
          .lost_pixels = pixels};
}

}  // namespace

void EntryMap::follow(std::uint8_t from, double new_place) {
  followed.insert(from);
  lost.erase(from);
  place[from] = new_place;
  to[from] = static_cast<std::uint8_t>(std::floor(new_place + kHalfRoundingUp));
}

void EntryMap::lose(const IndexSet& entries) {
  followed = followed - entries;
  lost = lost | entries;
}

void EntryMap::overrule(std::span<const RampPair> moves) {
  for (const RampPair& move : moves) {
    const Bytes old_indices = move.from.indices(), new_indices = move.to.indices();
    lose(move.from);
    for (std::size_t i = 0; i < old_indices.size() && !new_indices.empty(); ++i) {
      const double rank =
          1.0 * i * (new_indices.size() - 1) / std::max<std::size_t>(old_indices.size() - 1, 1);
      const auto near = static_cast<std::size_t>(std::lround(rank));
      follow(old_indices[i], new_indices[near] + rank - static_cast<double>(near));
    }
    remove_from_doubts(doubts, move.from);
  }
}

void EntryMap::check_settled(const IndexSet& used) const {
  const auto needed = std::ranges::find_if(
      doubts, [&](const Doubt& doubt) { return !(doubt.from & used).empty(); });
  if (needed == doubts.end()) return;
  if (!needed->question.empty()) throw Error("{}", needed->question);
  std::vector<std::string> moved, removed;
  IndexSet all;
  for (const Doubt& doubt : doubts) {
    moved.push_back(spell_move(doubt.from, doubt.to));
    removed.push_back(spell_move(doubt.from, {}));
    all = all | doubt.from;
  }
  throw Error(
      "the edit of the palette has two readings: if its entries {} were recoloured and moved, "
      "give `--map {}`; if they were removed, `--map {}`",
      all.to_string(), join(moved, ","), join(removed, ","));
}

bool EntryMap::fill_from(const EntryMap& other) {
  const IndexSet more = other.followed - followed;
  for (const std::uint8_t index : more.indices()) follow(index, other.place[index]);
  remove_from_doubts(doubts, more);
  return !more.empty();
}

IndexSet EntryMap::image_of(const IndexSet& entries) const {
  IndexSet image;
  for (const std::uint8_t index : (entries & followed).indices()) {
    const bool has_next = stays_joined(*this, index) && entries.contains(index + 1);
    image = image | IndexSet::range(to[index], to[index + (has_next ? 1 : 0)]);
  }
  return image;
}

EntryMap unchanged_map() {
  EntryMap map;
  for (int index = 0; index < kPaletteSize; ++index) map.follow(index, index);
  return map;
}

EntryMap compose(const EntryMap& first, const EntryMap& second) {
  EntryMap both{.lost = first.lost | first.followed};
  for (const std::uint8_t index : first.followed.indices()) {
    const int below = static_cast<int>(first.place[index]);
    const double share = first.place[index] - below;
    if (share > 0 && stays_joined(second, below)) {
      both.follow(index,
                  second.place[below] + share * (second.place[below + 1] - second.place[below]));
    } else if (second.followed.contains(first.to[index])) {
      both.follow(index, second.place[first.to[index]]);
    }
  }
  for (Doubt doubt : first.doubts) {
    doubt.to = second.image_of(doubt.to);
    both.doubts.push_back(doubt);
  }
  for (const Doubt& doubt : second.doubts) {
    Doubt earlier{{}, doubt.to, doubt.question};
    for (const std::uint8_t index : first.followed.indices()) {
      if (doubt.from.contains(first.to[index])) earlier.from.insert(index);
    }
    if (!earlier.from.empty()) both.doubts.push_back(earlier);
  }
  return both;
}

EntryMap invert(const EntryMap& map, const Palette& after) {
  const auto step = [&](int index) {
    return index >= 0 && stays_joined(map, index) ? map.place[index + 1] - map.place[index] : 0;
  };
  EntryMap back{.lost = IndexSet::range(0, after.size() - 1)};
  for (const std::uint8_t index : map.followed.indices()) {
    if (!back.followed.contains(map.to[index])) back.follow(map.to[index], index);
    if (step(index) == 0) continue;
    // New entries between two old neighbours mean that their ramp was stretched, unless another
    // ramp was inserted there. Without named ramps, only even steps show a stretch.
    const Ramp* ramp = ramp_at(after, map.to[index]);
    const bool is_stretched = ramp != nullptr ? ramp == ramp_at(after, map.to[index + 1])
                                              : std::abs(step(index) - step(index - 1)) < 1e-5 ||
                                                    std::abs(step(index) - step(index + 1)) < 1e-5;
    for (double entry = std::ceil(map.place[index]); is_stretched && entry <= map.place[index + 1];
         ++entry)
      back.follow(static_cast<std::uint8_t>(entry),
                  index + (entry - map.place[index]) / step(index));
  }
  for (const Doubt& doubt : map.doubts) {
    if (const IndexSet open = doubt.to - back.followed; !open.empty())
      back.doubts.push_back({open, doubt.from, doubt.question});
  }
  return back;
}

std::string spell_places(const EntryMap& map) {
  const auto step = [&](int index) { return map.place[index + 1] - map.place[index]; };
  std::vector<std::string> runs;
  for (int first = 0; first < kPaletteSize; ++first) {
    if (!map.followed.contains(first)) continue;
    int last = first;
    while (stays_joined(map, last) && std::abs(step(last) - step(first)) < 1e-5) ++last;
    runs.push_back(last == first
                       ? fmt::format("{}:{}", first, spell_place(map.place[first]))
                       : fmt::format("{}-{}:{}-{}", first, last, spell_place(map.place[first]),
                                     spell_place(map.place[last])));
    first = last;
  }
  return join(runs, ",");
}

EntryMap parse_places(std::string_view text, int size) {
  EntryMap map{.lost = IndexSet::range(0, size - 1)};
  for (const std::string_view run : split(text, ", ")) {
    std::vector<double> ends;
    for (const std::string_view word : split(run, "-:"))
      ends.push_back(to_double(word).value_or(-1));
    if (ends.size() == 2) ends = {ends[0], ends[0], ends[1], ends[1]};
    if (ends.size() != 4 || std::ranges::min(ends) < 0 || std::ranges::max(ends) > 255 ||
        ends[1] >= size || ends[0] > ends[1])
      throw Error("found \"{}\"; expected old and new entries, as 16-31:64-79", excerpt(run));
    const int first = static_cast<int>(ends[0]), last = static_cast<int>(ends[1]);
    for (int index = first; index <= last; ++index)
      map.follow(index,
                 ends[2] + (ends[3] - ends[2]) * (index - first) / std::max(last - first, 1));
  }
  return map;
}

std::string describe_edit(const Palette& before, const Palette& after, const EntryMap& map) {
  IndexSet recolored, moved, resized;
  const auto is_stretched = [&](int index) {
    return index >= 0 && stays_joined(map, index) && map.place[index + 1] - map.place[index] != 1 &&
           ramp_at(before, index) == ramp_at(before, index + 1);
  };
  for (const std::uint8_t index : map.followed.indices()) {
    if (is_stretched(index) || is_stretched(index - 1)) {
      resized.insert(index);
      continue;
    }
    if (map.to[index] != index) moved.insert(index);
    if (after[map.to[index]] != before[index]) recolored.insert(index);
  }
  IndexSet added = IndexSet::range(0, after.size() - 1) - uncovered_entries(after);
  for (const Ramp& ramp : before.ramps) added = added - map.image_of(ramp.entries());
  if (before.ramps.empty()) added = added - map.image_of(map.followed);

  std::vector<std::string> parts;
  const auto add = [&](const Palette& palette, const IndexSet& entries, std::string_view what) {
    if (!entries.empty()) parts.push_back(fmt::format("{} {}", label_of(palette, entries), what));
  };
  for (const Ramp& ramp : before.ramps) {
    const Ramp* now =
        map.followed.contains(ramp.first) ? ramp_at(after, map.to[ramp.first]) : nullptr;
    if (now != nullptr && now->name != ramp.name)
      parts.push_back(ramp.name + " renamed " + now->name);
  }
  add(before, recolored, "recoloured");
  add(before, moved, "moved");
  add(before, resized, "resized");
  add(before, map.lost - uncovered_entries(before) - before.spare, "removed");
  add(after, added - after.spare, "added");
  return join(parts, ", ");
}

EntryMap fit_to(EntryMap map, const Palette& before, const Palette& after, bool keeps_colors) {
  const IndexSet shown = after.visible() - uncovered_entries(after) - after.spare;
  IndexSet unchanged;  // Old entries whose exact colour the new palette still offers.
  for (int index = 0; index < before.size(); ++index) {
    if (map.holes.contains(index)) continue;
    const bool is_followed = map.followed.contains(index);
    // A pixel may go to a reserved fullbright only if its entry is followed to a reserved entry.
    const IndexSet glowing =
        after.glowing() -
        (is_followed && after.reserved.contains(map.to[index]) ? IndexSet() : after.reserved);
    const bool glows = (is_followed ? after.fullbright.contains(map.to[index])
                                    : before.fullbright.contains(index)) &&
                       !glowing.empty();
    if (is_followed && glows != before.fullbright.contains(index))
      map.to[index] = entry_that_glows_alike(index, map.place[index], before, after);
    if (is_followed && !shown.contains(map.to[index])) map.lose(IndexSet::range(index, index));
    if (is_followed && keeps_colors && after[map.to[index]] != before[index])
      map.followed.erase(index);
    if (map.followed.contains(index)) continue;

    const IndexSet allowed = glows ? glowing : after.matchable();
    if (std::ranges::any_of(allowed.indices(),
                            [&](std::uint8_t other) { return after[other] == before[index]; }))
      unchanged.insert(index);
    if (glows) {
      map.followed.insert(index);
      map.to[index] = PaletteScan(after, allowed, Metric::kOklabTuned).nearest(before[index]);
    }
  }
  map.followed = map.followed - map.holes;
  map.lost = map.lost - map.holes - unchanged;
  return map;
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
