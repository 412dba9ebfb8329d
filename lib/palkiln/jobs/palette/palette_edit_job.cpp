
#include <algorithm>
#include <vector>

#include "palkiln/base/text.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/palette/index_moves.h"
#include "palkiln/jobs/palette/palette_jobs.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {

/// Changes a palette from a script: first the colours, then the order.
struct PaletteEditJob {
  struct Recoloring {
    std::uint8_t index = 0;  ///< An index just past the palette's end adds an entry.
    Srgb8 color;
  };

  /// The entries are taken out, and put back so that the first of them has `index`.
  struct Move {
    IndexSet entries;
    std::uint8_t index = 0;
  };

  PaletteArgument palette;
  PaletteOutput output;
  std::vector<Recoloring> recolorings;
  std::vector<Move> moves;
};

namespace {

using Recoloring = PaletteEditJob::Recoloring;
using Move = PaletteEditJob::Move;

Recoloring parse_recoloring(std::string_view text) {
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

Palette recolored(Palette palette, const std::vector<Recoloring>& recolorings) {
  for (const auto [index, color] : recolorings) {
    if (index > palette.size())
      throw UsageError("{}: the palette has {}, so {} would leave a gap", Flag("--set"),
                       count_of(palette.size(), "colour"), index);
    if (index == palette.size()) palette.colors.emplace_back();
    palette.colors[index] = color;
  }
  return palette;
}

// For each index after the moves, the index that its entry had before them.
Bytes order_after(const std::vector<Move>& moves, int size) {
  const IndexSet all = IndexSet::range(0, size - 1);
  Bytes order = all.indices();
  for (const Move& move : moves) {
    if (!(move.entries - all).empty() || move.index + move.entries.size() > order.size()) {
      throw UsageError("{}: {}:{} goes past the palette's last entry, {}", Flag("--move"),
                       move.entries.to_string(), move.index, size - 1);
    }
    Bytes indices = (all - move.entries).indices();
    const Bytes moved = move.entries.indices();
    indices.insert(indices.begin() + move.index, moved.begin(), moved.end());
    for (std::uint8_t& index : indices) index = order[index];
    order = indices;
  }
  return order;
}

Product edit(const PaletteEditJob& job, const Palette& before) {
  const Palette painted = recolored(before, job.recolorings);
  const Bytes order = order_after(job.moves, painted.size());
  const auto index_of = [&](std::uint8_t index) {
    return static_cast<std::uint8_t>(std::ranges::find(order, index) - order.begin());
  };

  Palette after{.ramps = before.ramps, .shadow_hue = before.shadow_hue};
  std::vector<std::string> old_labels = ramp_labels(painted), labels;
  IndexSet unused;
  for (const std::uint8_t index : order) {
    if (before.fullbright.contains(index)) after.fullbright.insert(after.size());
    if (before.reserved.contains(index)) after.reserved.insert(after.size());
    if (before.spare.contains(index)) after.spare.insert(after.size());
    if (uncovered_entries(before).contains(index) && painted[index] == before[index])
      unused.insert(after.size());
    after.colors.push_back(painted[index]);
    labels.push_back(old_labels[index]);
  }
  after.transparent = before.transparent;
  if (before.transparent && *before.transparent < painted.size())
    after.transparent = index_of(*before.transparent);

  if (!before.ramps.empty()) after = with_ramps(after, labels, unused);

  // A recoloured entry is listed even if it has not moved. Otherwise `palette remap` would send its
  // pixels to the entry nearest their old colour.
  EntryMap moves;
  for (const std::uint8_t index : before.visible().indices()) {
    if (index_of(index) != index || painted[index] != before[index])
      moves.follow(index, index_of(index));
  }

  Product product = write_palette(after, job.output);
  const auto check_option = [&](std::string_view name, const IndexSet& entries) {
    IndexSet indices;
    for (const std::uint8_t index : entries.indices())
      indices.insert(index < painted.size() ? index_of(index) : index);
    if (indices != entries)
      product.warnings.push_back(
          {Warning::Kind::kMismatch,
           fmt::format("the entries of --{} are now at {}", name, indices.to_string())});
  };
  check_option("fullbright", job.palette.options.fullbright.value_or(
                                 before.ramps.empty() ? before.fullbright : IndexSet()));
  check_option("exclude", job.palette.options.exclude);
  tell_how_to_remap(product, job.palette.settled(), job.output.path, moves);
  return product;
}

}  // namespace

OptionList options_of(PaletteEditJob& job) {
  OptionList list;
  add_palette_output(list, job.output);
  list.add_each("set", job.recolorings,
                Syntax<Recoloring>{"INDEX=RRGGBB", parse_recoloring,
                                   [](const Recoloring& recoloring) {
                                     return fmt::format("{}={}", recoloring.index,
                                                        to_hex(recoloring.color));
                                   },
                                   true},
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
  order_after(job.moves, recolored(loaded.palette, job.recolorings).size());
  return single_step(
      loaded, {.output = job.output.path, .make = [=] { return edit(job, loaded.palette); }});
}

BoundJob bind_palette_edit_job() { return bind_job<PaletteEditJob>(); }

}  // namespace palkiln
