#include "palkiln/project/lineage.h"

#include <algorithm>
#include <deque>

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/options/syntax.h"
#include "palkiln/platform/shell.h"

namespace palkiln {
namespace {

IndexSet covered_entries(const Palette& palette) {
  return IndexSet::range(0, palette.size() - 1) - uncovered_entries(palette);
}

// The entries on which two maps disagree, by leading them to different ramps of `after`. In a
// palette without ramps, they disagree if the new indices are further apart than rounding explains.
IndexSet disputed(const EntryMap& one, const EntryMap& other, const Palette& after) {
  IndexSet entries;
  for (const std::uint8_t i : (one.followed & other.followed).indices()) {
    if (after.ramps.empty() ? std::abs(one.to[i] - other.to[i]) > 2
                            : ramp_at(after, one.to[i]) != ramp_at(after, other.to[i]))
      entries.insert(i);
  }
  return entries;
}

// Stops following `entries`, and records where `map` led them as doubts, one for each ramp.
void call_into_doubt(EntryMap& map, const IndexSet& entries, const Palette& before) {
  for (const NamedRange& ramp :
       before.ramps.empty() ? NamedRanges{{"", entries}} : ranges_of(before)) {
    const IndexSet part = ramp.entries & entries & map.followed;
    if (!part.empty()) map.doubts.push_back({part, map.image_of(part)});
  }
  map.lose(entries);
}

// The edit of highest rank between each pair of states, by the ids (from, to). Where two edits tie,
// the entries on which they disagree become doubts.
std::map<std::pair<std::string, std::string>, EntryMap> edits_in(const Lock& lock) {
  std::map<std::pair<std::string, std::string>, EntryMap> maps;
  int rank = 0;
  for (auto edit = lock.edits.rbegin(); edit != lock.edits.rend(); ++edit) {
    if (!lock.states.contains(edit->from) || !lock.states.contains(edit->to)) continue;
    const EntryMap map = lock.map_of(*edit);
    const auto [known, is_new] = maps.try_emplace({edit->from, edit->to}, map);
    if (is_new) rank = edit->rank;
    if (is_new || edit->rank < rank) continue;
    EntryMap& first = known->second;
    const IndexSet unclear = disputed(first, map, lock.states.at(edit->to).palette) |
                             (first.followed - map.followed) | (map.followed - first.followed);
    first.fill_from(map);
    call_into_doubt(first, unclear, lock.states.at(edit->from).palette);
  }
  return maps;
}

// The short hash that stands for an edit in `--map EDIT=OLD:NEW`.
std::string name_of_edit(const std::string& from, const std::string& to) {
  return content_hash(as_bytes(from + to)).substr(0, 6);
}

std::string name_or_numbers(const IndexSet& entries, const Palette& palette) {
  const Ramp* ramp = entries.empty() ? nullptr : ramp_at(palette, entries.indices()[0]);
  return ramp != nullptr && ramp->entries() == entries ? ramp->name
         : entries.empty()                             ? "none"
                                                       : as_one_part(entries);
}

}  // namespace

Lineage::Lineage(Lock& lock, const PaletteState& present, Context context)
    : lock_(lock), present_(present.id), context_(std::move(context)) {
  // A state that differs from a known one only in its key or its fullbrights has the same entries.
  if (const PaletteState* twin = lock_.find_twin(present);
      twin != nullptr && !context_.is_edit_known && twin->id != present_) {
    EntryMap same = unchanged_map();
    same.lose(IndexSet::all() - covered_entries(present.palette));
    lock_.add_edit(twin->id, present_, same);
  }
  lock_.add(present);
  find_own_files();
  for (const std::string& id : lock_.last_built()) {
    if (id != present_ && may_be_own_state(id) &&
        !context_.other_files.contains(lock_.states.at(id).file))
      predecessors_.push_back(id);
  }
  std::vector<BuildFact> builds(lock_.builds.begin(), lock_.builds.end());
  std::ranges::stable_sort(builds, std::greater(), &BuildFact::number);
  const auto last = std::ranges::find(builds, present_, &BuildFact::state);
  before_last_edit_ = predecessors_.empty() && last != builds.end() ? last->after : predecessors_;

  routes_ = routes_to(present_);
  infer_missing_edits(predecessors_);
  const auto is_in_doubt = [&](const std::string& id) { return !routes_.at(id).doubts.empty(); };
  if (context_.store != nullptr && std::ranges::any_of(predecessors_, is_in_doubt)) {
    // The lock of a merged branch may hold an edit that settles the doubt, such as a user's answer.
    lock_.take_edits(context_.store->recall());
    routes_ = routes_to(present_);
    for (const std::string& id : context_.store->recall().last_built()) {
      if (id != present_ && may_be_own_state(id) &&
          std::ranges::any_of(predecessors_, is_in_doubt) && infer_edit_from(id).doubts.empty()) {
        lock_.add_edit(id, present_, infer_edit_from(id));
        routes_ = routes_to(present_);
      }
    }
  }
  order_ = {present_};
  for (const BuildFact& build : builds) order_.push_back(build.state);
  for (const auto& [id, state] : lock_.states) order_.push_back(id);
  std::set<std::string> seen;
  std::erase_if(order_, [&](const std::string& id) {
    return !lock_.states.contains(id) || !may_be_own_state(id) || !seen.insert(id).second;
  });
  for (const std::string& id : order_) infer_missing_edits({id});
  if (!predecessors_.empty()) find_returned_entries();
  record_map_answers();
  for (const std::string& id : order_) found_[id] = {palette_of(id), routes_.at(id)};
}

// Collects the palette's file names: the present name, and every name that edits connect to it.
void Lineage::find_own_files() {
  files_ = {lock_.states.at(present_).file};
  for (std::size_t known = 0; std::exchange(known, files_.size()) != files_.size();) {
    for (const EditFact& edit : lock_.edits) {
      if (lock_.states.contains(edit.from) && lock_.states.contains(edit.to) &&
          (may_be_own_state(edit.from) || may_be_own_state(edit.to)))
        files_.insert({lock_.states.at(edit.from).file, lock_.states.at(edit.to).file});
    }
  }
  // A palette that was never built is most likely one that no table names any more, saved under a
  // new name. The most similar of those is taken as its former state.
  std::vector<std::string> built = lock_.last_built();
  if (std::ranges::any_of(built, std::bind_front(&Lineage::may_be_own_state, this))) return;
  std::erase_if(built, [&](const std::string& id) {
    return context_.other_files.contains(lock_.states.at(id).file);
  });
  if (built.empty()) return;
  const auto likeness = [&](const std::string& id) {
    const EntryMap map = infer_edit_from(id);
    int score = 0;  // Kept colours count, and more so where they kept their place.
    for (const std::uint8_t i : map.followed.indices())
      score += palette_of(id)[i] != palette_of(present_)[map.to[i]] ? 1 : map.to[i] != i ? 4 : 5;
    return score;
  };
  const std::string former = std::ranges::max(built, {}, likeness);
  lock_.add_edit(former, present_, infer_edit_from(former));
  find_own_files();
}

bool Lineage::may_be_own_state(const std::string& id) const {
  return !lock_.states.contains(id) || files_.contains(lock_.states.at(id).file);
}

// Maps each state that edits connect to `goal`. Each entry takes the shortest chain of edits that
// does not lose it.
Lineage::Routes Lineage::routes_to(const std::string& goal) const {
  auto edits = edits_in(lock_);
  std::multimap<std::string, std::pair<std::string, const EntryMap*>> forward, backward;
  for (auto& [ends, map] : edits) {
    write_questions(ends.first, ends.second, map);
    forward.insert({ends.second, {ends.first, &map}});
    backward.insert({ends.first, {ends.second, &map}});
  }
  Routes routes = {{goal, unchanged_map()}};
  for (std::deque<std::string> queue = {goal}; !queue.empty(); queue.pop_front()) {
    for (const auto* links : {&forward, &backward}) {
      for (auto [link, end] = links->equal_range(queue.front()); link != end; ++link) {
        const auto& [id, edit] = link->second;
        if (routes.contains(id) && (covered_entries(palette_of(id)) - routes[id].followed).empty())
          continue;
        const EntryMap route = compose(links == &forward ? *edit : invert(*edit, palette_of(id)),
                                       routes[queue.front()]);
        if (routes.try_emplace(id, route).second || routes[id].fill_from(route))
          queue.push_back(id);
      }
    }
  }
  return routes;
}

EntryMap Lineage::infer_edit_from(const std::string& id) const {
  const PaletteState &before = lock_.states.at(id), &now = lock_.states.at(present_);
  EntryMap map =
      (before.file == now.file ? align_saves : align_if_related)(before.palette, now.palette);
  map.lose(IndexSet::range(0, before.palette.size() - 1) - map.followed);
  return map;
}

// Infers an edit to the present state from each of `ids` that has no route. After a merge there is
// such a state from each branch, and one branch may have given a ramp's name to another ramp. So
// the inferred edits are checked against each other, on the entries that the branches share.
void Lineage::infer_missing_edits(const std::vector<std::string>& ids) {
  Routes guesses;
  for (const std::string& id : ids) {
    if (!routes_.contains(id)) guesses[id] = infer_edit_from(id);
  }
  const Palette& now = palette_of(present_);
  for (auto [id, map] : guesses) {
    for (const auto& [other, its_map] : guesses) {
      const Routes across = other != id ? routes_to(other) : Routes();
      if (!across.contains(id)) continue;
      const EntryMap& there = across.at(id);
      IndexSet unclear;
      for (const std::uint8_t i : disputed(map, compose(there, its_map), now).indices()) {
        const bool keeps_color = palette_of(id)[i] == now[map.to[i]];
        if (keeps_color == (palette_of(other)[there.to[i]] == now[its_map.to[there.to[i]]])) {
          unclear.insert(i);
        } else if (!keeps_color) {
          // Only the other branch's guess keeps the colour, so the entry will take that route.
          map.lose(IndexSet::range(i, i));
        }
      }
      call_into_doubt(map, unclear, palette_of(id));
    }
    found_[id].map = map;
  }
  for (const auto& [id, map] : guesses) lock_.add_edit(id, present_, found_[id].map);
  if (!guesses.empty()) routes_ = routes_to(present_);
}

// An entry that one edit lost may come back in a later one, as after cut and paste.
void Lineage::find_returned_entries() {
  const Palette& now = palette_of(present_);
  const auto new_since = [&](const std::string& id) {
    IndexSet entries = covered_entries(now);
    for (const std::uint8_t i : routes_.at(id).followed.indices())
      entries.erase(routes_.at(id).to[i]);
    return entries;
  };
  // For each state that has lost entries, the entries that they may have become.
  std::map<std::string, IndexSet> candidates_by_state;
  for (const auto& [ends, map] : edits_in(lock_)) {
    if (may_be_own_state(ends.first) && ends.second != present_ &&
        !(map.lost & covered_entries(palette_of(ends.first))).empty())
      candidates_by_state[ends.first] = new_since(predecessors_[0]) & new_since(ends.first);
  }
  for (const std::string& id : predecessors_)
    candidates_by_state[id] = context_.is_edit_known ? IndexSet() : new_since(id);
  bool has_found = false;
  for (const auto& [id, entries] : candidates_by_state) {
    const Palette& before = palette_of(id);
    EntryMap route = routes_.at(id);
    if (entries.empty() || (route.lost & covered_entries(before)).empty()) continue;
    EntryMap direct = align_if_related(before, now);
    for (const std::uint8_t i : direct.followed.indices()) {
      const Ramp *was = ramp_at(before, i), *is = ramp_at(now, direct.to[i]);
      const bool was_cut_off = i >= palette_of(predecessors_[0]).size() && direct.to[i] == i;
      const bool has_its_name = was != nullptr && is != nullptr && was->name == is->name;
      if (!entries.contains(direct.to[i]) ||
          !(was_cut_off || has_its_name || before[i] == now[direct.to[i]]))
        direct.followed.erase(i);
    }
    if (!route.fill_from(direct)) continue;
    lock_.add_edit(id, present_, route);
    has_found = true;
  }
  if (has_found) routes_ = routes_to(present_);
}

// Changes `map` by each `--map` that is about the edit between these two states. Returns false if
// there is no such `--map`.
bool Lineage::apply_map_answers(const std::string& from, const std::string& to,
                                EntryMap& map) const {
  const bool is_last = to == present_ && std::ranges::count(before_last_edit_, from) != 0;
  const auto is_meant = [&](std::string_view name) {
    if (name.empty()) return is_last && (context_.other_files.empty() || !map.doubts.empty());
    return name == name_of_edit(from, to) || (is_last && name == lock_.states.at(to).file);
  };
  const auto entries = [&](std::string_view text, const std::string& id) {
    const IndexSet set =
        IndexSet::parse(expand_names(text, {{}, [&] { return ranges_of(palette_of(id)); }}));
    if (const IndexSet past = set - IndexSet::range(0, palette_of(id).size() - 1); !past.empty())
      throw Error("the palette has no entry {}", past.to_string());
    return set;
  };
  std::vector<RampPair> moves;
  for (const std::string_view text : context_.map) {
    const std::size_t start = text.rfind('=') + 1;
    if (!is_meant(text.substr(0, start == 0 ? 0 : start - 1))) continue;
    if (context_.used_answers != nullptr) context_.used_answers->emplace(text);
    for (const std::string_view move : split(text.substr(start), ",")) {
      const std::vector<std::string_view> sides = split(move, ":");
      try {
        if (sides.size() != 2) throw Error("expected OLD:NEW, as moss:lichen or 16-31:64-79");
        moves.push_back({entries(sides[0], from), entries(sides[1], to)});
      } catch (const Error& error) {
        throw Error("`--map {}`: {}", move, error.what());
      }
    }
  }
  map.overrule(moves);
  return !moves.empty();
}

void Lineage::record_map_answers() {
  if (context_.map.empty()) return;
  auto edits = edits_in(lock_);
  for (const std::string& id : before_last_edit_) {
    if (routes_.contains(id)) edits.try_emplace({id, present_}, routes_.at(id));
  }
  for (auto& [ends, map] : edits) {
    if (apply_map_answers(ends.first, ends.second, map))
      lock_.add_edit(ends.first, ends.second, map);
  }
  routes_ = routes_to(present_);
}

// Gives each of the map's doubts its question for the user, with the `--map` for either answer.
void Lineage::write_questions(const std::string& from, const std::string& to, EntryMap& map) const {
  const bool is_the_last =
      to == present_ && before_last_edit_ == std::vector{from} && context_.other_files.empty();
  for (Doubt& doubt : map.doubts) {
    const std::string was = name_or_numbers(doubt.from, palette_of(from)),
                      is = name_or_numbers(doubt.to, palette_of(to));
    const std::string start = (is_the_last ? "" : name_of_edit(from, to) + '=') + was + ':';
    doubt.question = fmt::format(
        "an edit of {0} has two readings: if {1} became {2}, give `{3} --map {4}`; if it was "
        "removed, `{3} --map {5}`",
        lock_.states.at(to).file, was, is, context_.command, shell_word(start + is),
        shell_word(start + "none"));
  }
}

const EarlierPalette* Lineage::find(const std::string& id) const {
  return found_.contains(id) ? &found_.at(id) : nullptr;
}

const EarlierPalette& Lineage::adopt(const PaletteState& state, EntryMap map) {
  if (found_.contains(state.id)) return found_.at(state.id);
  lock_.add(state);
  files_.insert(state.file);
  apply_map_answers(state.id, present_, map);
  lock_.add_edit(state.id, present_, map);
  write_questions(state.id, present_, map);
  return found_[state.id] = {state.palette, map};
}

void Lineage::note_build(bool saw_all) {
  const bool is_noted = std::ranges::count(lock_.last_built(), present_) != 0;
  if (is_noted && (!saw_all || predecessors_.empty())) return;
  int number = 0;
  for (const BuildFact& build : lock_.builds) number = std::max(number, build.number);
  lock_.builds.insert({present_, number + 1, saw_all ? predecessors_ : std::vector<std::string>()});
}

}  // namespace palkiln
