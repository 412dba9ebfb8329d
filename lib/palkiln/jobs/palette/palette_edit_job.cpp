#include "palkiln/jobs/palette/palette_edit_job.h"

#include <algorithm>

#include "palkiln/base/text.h"
#include "palkiln/jobs/palette/index_moves.h"

namespace palkiln {
namespace {

using Setting = PaletteEditJob::Setting;
using Move = PaletteEditJob::Move;

Setting parse_setting(std::string_view text) {
  const auto sides = split(text, "=");
  if (sides.size() != 2)
    throw UsageError("found \"{}\"; expected INDEX=RRGGBB, as 224=ffd040", text);
  return {static_cast<std::uint8_t>(parse_integer(sides[0], 0, 255)),
          color_syntax().parse(sides[1])};
}

Move parse_move(std::string_view text) {
  const auto sides = split(text, ":");
  if (sides.size() != 2 || IndexSet::parse(sides[0]).empty())
    throw UsageError("found \"{}\"; expected RANGE:INDEX, as 16-31:64", text);
  return {IndexSet::parse(sides[0]), static_cast<std::uint8_t>(parse_integer(sides[1], 0, 255))};
}

Palette recolored(Palette palette, const std::vector<Setting>& settings) {
  for (const auto [index, color] : settings) {
    if (index > palette.size())
      throw UsageError("--set: the palette has {}, so {} would leave a gap",
                       count_of(palette.size(), "colour"), index);
    if (index == palette.size()) palette.colors.emplace_back();
    palette.colors[index] = color;
  }
  return palette;
}

// For each place after the moves, the index that its entry had before them.
Bytes order_after(const std::vector<Move>& moves, int size) {
  const IndexSet all = IndexSet::range(0, size - 1);
  Bytes order = all.indices();
  for (const Move& move : moves) {
    if (!(move.entries - all).empty() || move.index + move.entries.size() > order.size()) {
      throw UsageError("--move: {}:{} goes past the palette's last entry, {}",
                       move.entries.to_string(), move.index, size - 1);
    }
    Bytes places = (all - move.entries).indices();
    const Bytes moved = move.entries.indices();
    places.insert(places.begin() + move.index, moved.begin(), moved.end());
    for (std::uint8_t& place : places) place = order[place];
    order = places;
  }
  return order;
}

Product edit(const PaletteEditJob& job, const Palette& before) {
  const Palette painted = recolored(before, job.settings);
  const Bytes order = order_after(job.moves, painted.size());
  const auto place_of = [&](std::uint8_t index) {
    return static_cast<std::uint8_t>(std::ranges::find(order, index) - order.begin());
  };

  Palette after;
  for (const std::uint8_t index : order) after.colors.push_back(painted[index]);
  after.transparent = before.transparent;
  if (before.transparent && *before.transparent < painted.size())
    after.transparent = place_of(*before.transparent);

  // A recoloured entry is named even if it stays, or its pixels would go after their old colour.
  std::vector<IndexMove> moves;
  for (const std::uint8_t index : before.visible().indices()) {
    if (place_of(index) != index || painted[index] != before[index])
      moves.push_back({index, place_of(index)});
  }

  Product product = write_palette(after, job.output);
  const auto check_option = [&](std::string_view name, const IndexSet& entries) {
    IndexSet places;
    for (const std::uint8_t index : entries.indices())
      places.insert(index < painted.size() ? place_of(index) : index);
    if (places != entries)
      product.warnings.push_back(
          {Warning::Kind::kMismatch,
           fmt::format("the entries of --{} are now at {}", name, places.to_string())});
  };
  check_option("fullbright", before.fullbright);
  check_option("exclude", before.excluded);
  tell_how_to_remap(product, job.palette.settled(), job.output.path, moves);
  return product;
}

}  // namespace

OptionList options_of(PaletteEditJob& job) {
  OptionList list;
  add_palette_output(list, job.output);
  list.add_each("set", job.settings,
                Syntax<Setting>{"INDEX=RRGGBB", parse_setting,
                                [](const Setting& setting) {
                                  return fmt::format("{}={}", setting.index, to_hex(setting.color));
                                }},
                "Give an entry a colour, before any is moved");
  list.add_each("move", job.moves,
                Syntax<Move>{"RANGE:INDEX", parse_move,
                             [](const Move& move) {
                               return fmt::format("{}:{}", move.entries.to_string(), move.index);
                             },
                             true},
                "Move entries so that they start at INDEX; the others make room");
  add_palette_argument(list, job.palette);
  return list;
}

Plan plan(const PaletteEditJob& job) {
  output_format(job.output);
  const LoadedPalette loaded = load_palette(job.palette);
  order_after(job.moves, recolored(loaded.palette, job.settings).size());
  return single_step(
      loaded, {.output = job.output.path, .make = [=] { return edit(job, loaded.palette); }});
}

}  // namespace palkiln
