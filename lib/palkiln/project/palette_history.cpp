// The file is a signature and then the states, oldest first, each as its name, its colours, its
// transparent index or 256, its ranges and its strays. Lists and texts stand after their counts.

#include "palkiln/project/palette_history.h"

#include <algorithm>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/records.h"

namespace palkiln {
namespace {

constexpr std::string_view kHistorySignature = "palkiln palettes 2\n";

// The palette's options that hold ranges are watched as the named ones are.
constexpr std::string_view kFullbright = "fullbright", kExclude = "exclude";

std::string describe_edit(const Palette& before, const Palette& after) {
  const EntryMap map = follow_edit({before.colors}, {after.colors});
  const IndexSet old_entries = IndexSet::range(0, before.size() - 1),
                 new_entries = IndexSet::range(0, after.size() - 1);
  IndexSet moved, open = new_entries;
  for (const std::uint8_t index : map.followed.indices()) {
    if (map.to[index] != index) moved.insert(index);
    open.erase(map.to[index]);
  }
  const IndexSet lost = map.lost & old_entries;

  std::vector<std::string> parts;
  const auto add = [&](const IndexSet& entries, std::string_view what) {
    if (!entries.empty()) parts.push_back(fmt::format("{} {}", entries.to_string(), what));
  };
  add(map.nudged, "nudged");
  add(moved, "moved");
  add(lost & open, "recoloured");
  add(lost - open, "removed");
  add(open - lost, "added");
  return join(parts, ", ");
}

}  // namespace

PaletteHistory::PaletteHistory(const Project& project, const BuildCache& cache)
    : project_(project),
      cache_(cache),
      file_(state_folder(project.file.parent_path()) /
            (project.file.filename().string() + ".palettes")) {
  for (const ProjectTable& table : project.tables) {
    if (const auto* options = table.job.options.part<PaletteOptions>())
      names_in_use_.push_back(palette_name(options->palette));
  }
  try {
    const Bytes bytes = read_file(file_);
    ByteReader in(bytes);
    if (as_text(in.take(kHistorySignature.size(), "signature")) != kHistorySignature) return;
    while (in.remaining() > 0) {
      State state{in.counted_text("name")};
      for (int count = std::min<int>(in.u16le("colours"), kPaletteSize); count > 0; --count)
        state.palette.colors.push_back(rgb(in.u32le("colour")));
      if (const int key = in.u16le("transparent index"); key < kPaletteSize)
        state.palette.transparent = key;
      for (NamedRanges* ranges : {&state.ranges, &state.strays}) {
        for (int count = in.u16le("ranges"); count > 0; --count)
          ranges->push_back({in.counted_text("name"), IndexSet::parse(in.counted_text("indices"))});
      }
      past_.push_back(std::move(state));
    }
  } catch (const Error&) {
    return;  // What was read so far is still good.
  }
}

void PaletteHistory::save() const {
  const auto is_known = [&](const State& now) {
    return last_before(now) != nullptr && *last_before(now) == now;
  };
  if (std::ranges::all_of(present_, is_known)) return;

  std::vector<State> states = past_;
  for (const State& now : present_) {
    std::erase_if(states, [&](const State& old) {
      return old.name == now.name && old.palette == now.palette;
    });
    states.push_back(now);
  }
  ByteWriter out;
  out.text(kHistorySignature);
  for (const State& state : states) {
    out.counted_text(state.name);
    out.u16le(state.palette.size());
    for (const Srgb8 color : state.palette.colors) out.u32le(to_number(color));
    out.u16le(state.palette.transparent ? *state.palette.transparent : kPaletteSize);
    for (const NamedRanges* ranges : {&state.ranges, &state.strays}) {
      out.u16le(ranges->size());
      for (const NamedRange& range : *ranges) {
        out.counted_text(range.name);
        out.counted_text(range.entries.to_string());
      }
    }
  }
  in_context(file_.generic_string(), [&] { write_file_atomically(file_, out.view()); });
}

std::string PaletteHistory::palette_name(const Path& path) const {
  return path.empty() || is_built_in_palette(path) ? path.generic_string() : cache_.name_of(path);
}

// A palette that no table names any more was most likely saved under a new name.
bool PaletteHistory::precedes(const State& state, const std::string& name) const {
  return state.name == name || std::ranges::count(names_in_use_, state.name) == 0;
}

const PaletteHistory::State* PaletteHistory::last_before(const State& now) const {
  const auto last = std::find_if(past_.rbegin(), past_.rend(),
                                 [&](const State& old) { return precedes(old, now.name); });
  return last == past_.rend() ? nullptr : &*last;
}

std::vector<Palette> PaletteHistory::earlier_palettes(const Path& path) const {
  const std::string name = palette_name(path);
  std::vector<Palette> palettes;
  for (const State& state : past_) {
    if (precedes(state, name)) palettes.push_back(state.palette);
  }
  return palettes;
}

void PaletteHistory::note(const ProjectTable& table, const Plan& plan) {
  if (!plan.palette) return;
  const LoadedPalette& loaded = *plan.palette;
  const std::string name = palette_name(loaded.name);
  // A table may be planned with another palette, such as one that it converts.
  if (std::ranges::count(names_in_use_, name) == 0) return;
  if (std::ranges::count(present_, name, &State::name) == 0)
    present_.push_back({name, {loaded.palette.colors, loaded.palette.transparent}});

  NamedRanges& known = std::ranges::find(present_, name, &State::name)->ranges;
  NamedRanges ranges = *table.job.options.ranges();
  ranges.push_back({std::string(kFullbright), loaded.palette.fullbright});
  ranges.push_back({std::string(kExclude), loaded.palette.excluded});
  append(ranges, plan.ranges);
  for (const NamedRange& range : ranges) {
    const bool has_other_name = (range.name == kFullbright || range.name == kExclude) &&
                                std::ranges::count(known, range.entries, &NamedRange::entries) != 0;
    if (!range.entries.empty() && !has_other_name &&
        std::ranges::count(known, range.name, &NamedRange::name) == 0)
      known.push_back(range);
  }
}

std::vector<std::string> PaletteHistory::describe_edits() const {
  std::vector<std::string> phrases;
  for (const State& now : present_) {
    const State* old = last_before(now);
    if (old != nullptr && old->palette.colors != now.palette.colors)
      phrases.push_back(
          fmt::format("{} changed: {}", now.name, describe_edit(old->palette, now.palette)));
  }
  return phrases;
}

Warnings PaletteHistory::follow_ranges(bool accepts) {
  Warnings warnings;
  for (State& now : present_) {
    const State* old = last_before(now);
    if (old == nullptr) continue;
    const EntryMap map = follow_edit({old->palette.colors}, {now.palette.colors});
    const IndexSet existing = IndexSet::range(0, old->palette.size() - 1);
    std::vector<IndexSet> named;  // A recipe's ramp may be a range of the project's.
    for (const NamedRange& range : now.ranges) {
      // A range that the user has changed is as they want it.
      if (std::ranges::count(old->ranges, range) == 0) continue;
      const auto stray = std::ranges::find(old->strays, range.name, &NamedRange::name);
      const IndexSet held =
          existing & (stray != old->strays.end() && !accepts ? *stray : range).entries;
      const IndexSet gone = held - map.followed;
      IndexSet now_at;
      for (const std::uint8_t index : (held & map.followed).indices()) now_at.insert(map.to[index]);

      std::vector<std::string> causes;
      const bool has_moved = !(now_at - range.entries).empty();
      if (has_moved) {
        causes.push_back("they are now at " + now_at.to_string());
        now.strays.push_back({range.name, now_at});
      }
      if (!gone.empty()) causes.push_back("the palette has lost those of " + gone.to_string());
      if (causes.empty() || std::ranges::count(named, range.entries) != 0) continue;
      named.push_back(range.entries);
      warnings.push_back(
          {Warning::Kind::kMismatch,
           fmt::format("\"{}\" ({}) no longer holds the colours that it held: {}; {}", range.name,
                       range.entries.to_string(), join(causes, ", and "),
                       has_moved ? "correct the range, or accept it with `build --force`"
                                 : "if you meant to recolour them, there is nothing to do"),
           project_.file.generic_string()});
    }
  }
  return warnings;
}

}  // namespace palkiln
