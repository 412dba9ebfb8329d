#include "palkiln/project/palette_tracker.h"

#include <algorithm>

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/options/syntax.h"
#include "palkiln/plan/records.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/recipe_file.h"

namespace palkiln {
namespace {

// While builds fail, not every source is read. So many states are then kept on the chance.
constexpr int kMostUnusedStates = 4;

constexpr std::size_t kHashDigits = 16;

// An entry that one edit lost may have come back in a later one, as after cut and paste.
void recover_lost(EntryMap& map, const Palette& before, const Palette& last, const Palette& now) {
  if (map.lost.empty()) return;
  const EntryMap direct = align_if_related(before, now);
  for (const std::uint8_t index : (map.lost & direct.followed).indices()) {
    const Ramp *was = ramp_at(before, index), *is = ramp_at(now, direct.to[index]);
    const bool was_cut_off =
        index >= last.size() && direct.to[index] == index;  // By a half-written save.
    if (was_cut_off || before[index] == now[direct.to[index]] ||
        (was != nullptr && is != nullptr && was->name == is->name))
      map.follow(index, direct.place[index]);
  }
}

// Makes `next` the present state, to which `edit` leads. Returns the doubts of each earlier state.
std::vector<std::vector<RampPair>> advance(LockedPalette& locked, LockedState next,
                                           const EntryMap& edit) {
  std::erase_if(locked.earlier, [&](const LockedState& state) { return state.id == next.id; });
  std::vector<std::vector<RampPair>> doubts = {edit.doubts};
  for (LockedState& state : locked.earlier) {
    EntryMap map = compose(parse_places(state.places, state.palette.size()), edit);
    recover_lost(map, state.palette, locked.present.palette, next.palette);
    state.places = spell_places(map);
    doubts.push_back(map.doubts);
  }
  locked.present.places = spell_places(edit);
  locked.earlier.insert(locked.earlier.begin(), std::exchange(locked.present, std::move(next)));
  return doubts;
}

// True if `text` has no numbers but those that `earlier` had.
bool has_same_numbers(std::string_view text, std::string_view earlier) {
  const std::vector<std::string_view> known = split(earlier, ",:+ ");
  return std::ranges::all_of(split(text, ",:+ "), [&](std::string_view word) {
    return word[0] > '9' || std::ranges::count(known, word) != 0;
  });
}

}  // namespace

PaletteTracker::PaletteTracker(const Project& project, BuildCache& cache, Options options)
    : project_(project),
      cache_(cache),
      options_(std::move(options)),
      file_(Path(project.file).replace_extension(".lock")),
      cached_history_(state_folder(project.file.parent_path()) /
                      (project.file.filename().string() + ".palettes")) {
  for (const ProjectTable& table : project.tables) {
    const std::optional<PaletteOptions> palette = table.job.palette();
    if (!palette || palette->palette.empty()) continue;
    names_in_use_.insert(name_of(*palette));
    std::vector<BareIndices>& found = bare_indices_[&table] = table.bare_indices;
    for (const Path& source : table.sources) {
      if (is_recipe_name(source)) append(found, bare_indices_of_recipe(source));
    }
    for (const BareIndices& indices : found) texts_[key_of(indices)] = indices.value.text;
  }
  if (file_status(file_)) {
    try {
      saved_ = read_file(file_, kMaxSmallFileBytes);
      lock_ = decode_lock(saved_);
    } catch (const Error& error) {
      throw PlacedError<Error>(
          file_.generic_string(),
          fmt::format("{}; after a merge, keep both sides' lines under [palette.files], and for "
                      "the rest the side whose palette you keep",
                      error.what()));
    }
  } else {
    take_over_cached_history();
  }
  // The cache remembers the epoch that goes with the lock as a build left it.
  const std::optional<BuildCache::Record> known = cache_.find(cache_.name_of(file_));
  epoch_ = known ? known->settings : "";
  if (!known || known->palette != content_hash(saved_))
    epoch_ = content_hash(as_bytes(epoch_ + content_hash(saved_)));
  if (known && saved_.empty())
    warnings_.push_back(
        {Warning::Kind::kAssumed,
         "it is gone, so bare indices were taken to be those of the present palette",
         file_.generic_string()});
  if (!options_.map.empty())
    epoch_ = content_hash(as_bytes(epoch_ + moves_syntax().spell(options_.map)));
}

std::string PaletteTracker::name_of(const PaletteOptions& options) const {
  const Path& path = options.palette;
  return (is_built_in_palette(path) ? path.generic_string() : cache_.name_of(path)) +
         (options.read.number != 0 ? fmt::format(" #{}", options.read.number) : "");
}

std::string PaletteTracker::key_of(const BareIndices& indices) const {
  return cache_.name_of(indices.file) + ": " + indices.where;
}

void PaletteTracker::take_over_cached_history() {
  if (!file_status(cached_history_)) return;
  for (const CachedState& state : decode_cached_history(read_file(cached_history_))) {
    adopt_renamed_palette(state.name);
    const LockedState next = locked_state(state.palette);
    LockedPalette& locked = lock_.try_emplace(state.name, LockedPalette{next}).first->second;
    std::map<std::string, std::string> strays;
    for (const NamedRange& range : state.strays)
      strays[range.name] =
          stray_states_.contains(range.name) ? stray_states_[range.name] : locked.present.id;
    stray_states_ = strays;
    if (locked.present.id != next.id)
      advance(locked, next, align_if_related(locked.present.palette, next.palette));
    tracked_[state.name].unpinned_state = next.id;
  }
}

// A palette that no table names any more was most likely saved under a new name.
void PaletteTracker::adopt_renamed_palette(const std::string& name) {
  const auto former = std::ranges::find_if(
      lock_, [&](const auto& row) { return !names_in_use_.contains(row.first); });
  if (lock_.contains(name) || former == lock_.end()) return;
  tracked_[name].unpinned_state = tracked_[former->first].unpinned_state;
  lock_[name] = former->second;
  lock_.erase(former);
}

// `--map` is for the one palette, or for those whose edits are in doubt.
void PaletteTracker::overrule(EntryMap& edit, const Palette& now) const {
  if (edit.doubts.empty() && names_in_use_.size() > 1) return;
  for (const RampPair& move : options_.map) {
    if (const IndexSet past = move.to - IndexSet::range(0, now.size() - 1); !past.empty())
      throw Error("`--map`: the palette has no entry {}", past.to_string());
  }
  edit.overrule(options_.map);
}

// The same after the edit has been built. That can be undone only if no other came before it.
void PaletteTracker::overrule_last_edit(LockedPalette& locked) const {
  if (options_.map.empty() || names_in_use_.size() > 1) return;
  if (locked.earlier.size() != 1)
    throw Error(
        "`--map` finds no edit to correct; bring back {} from before the edit, and give it again",
        file_.generic_string());
  LockedState& state = locked.earlier[0];
  EntryMap map = parse_places(state.places, state.palette.size());
  overrule(map, locked.present.palette);
  state.places = spell_places(map);
}

PaletteTracker::Tracked& PaletteTracker::track(const std::string& name, Palette palette) {
  // A palette that the project makes has names that palkiln guessed, and those identify nothing.
  if (options_.is_output && options_.is_output(cache_.path_of(name))) palette.ramps.clear();
  const bool is_same_file = lock_.contains(name);
  adopt_renamed_palette(name);
  const LockedState now = locked_state(palette);
  LockedPalette& locked = lock_.try_emplace(name, LockedPalette{now}).first->second;
  Tracked& tracked = tracked_[name];
  // Tables may differ in their key and fullbrights. The first table's key counts.
  if (tracked.history && locked.present.palette.colors == palette.colors) return tracked;

  std::vector<std::vector<RampPair>> doubts;
  std::string question;
  if (locked.present.id != now.id) {
    const Palette before = locked.present.palette;
    EntryMap edit = is_same_file ? align_saves(before, palette) : align_if_related(before, palette);
    edit.lose(IndexSet::range(0, before.size() - 1) - edit.followed);
    overrule(edit, palette);
    doubts = advance(locked, now, edit);
    question = edit.spell_doubts("palkiln build --map");
    tracked.was_edited = true;
    tracked.has_doubts = !edit.doubts.empty();
    if (const std::string what = describe_edit(before, palette, edit);
        !what.empty() && !tracked.has_doubts)
      edits_.push_back(fmt::format("{} changed: {}", name, what));
  } else if (!tracked.has_read_map) {
    overrule_last_edit(locked);
  }
  tracked.has_read_map = true;
  locked.present.palette.fullbright = palette.fullbright | colormap_fullbrights(name);
  std::vector<EarlierPalette> earlier;
  for (const LockedState& state : locked.earlier) {
    earlier.push_back({state.palette, parse_places(state.places, state.palette.size())});
    earlier.back().map.question = question;
    if (!doubts.empty()) earlier.back().map.doubts = doubts[earlier.size() - 1];
  }
  tracked.history =
      std::make_shared<PaletteHistory>(locked.present.palette, std::move(earlier), options_.map);
  tracked.history->state_of_file = std::bind_front(&PaletteTracker::state_of_file, this, name);
  return tracked;
}

IndexSet PaletteTracker::colormap_fullbrights(const std::string& name) {
  const auto [known, is_new] = fullbrights_.try_emplace(name);
  for (const ProjectTable& table : project_.tables) {
    if (!is_new || table.kind->name != "colormap" || name_of(*table.job.palette()) != name)
      continue;
    try {
      known->second =
          known->second | load_palette(*under_rules(table, {}).palette()).palette.fullbright;
    } catch (const Error&) {
      continue;  // That table will say so.
    }
  }
  return known->second;
}

decltype(PlanContext::in_project) PaletteTracker::hook_for(const BoundJob& job, bool is_lit) {
  // A table that says `fullbright = "none"` itself holds pictures that are never lit.
  const auto* own = job.options.part<PaletteOptions>();
  const Option* option = job.options.find("fullbright");
  const bool inherits_none =
      option != nullptr && !option->is_given && own->fullbright == IndexSet();
  return [this, is_lit, inherits_none](const PaletteOptions& options, LoadedPalette& loaded) {
    const std::string name = name_of(options);
    if (!names_in_use_.contains(name)) return;
    const std::scoped_lock lock(mutex_);
    loaded.history = track(name, loaded.palette).history;
    if (is_lit && (inherits_none || options.fullbright != IndexSet()))
      loaded.palette.fullbright = loaded.palette.fullbright | colormap_fullbrights(name);
  };
}

const EarlierPalette* PaletteTracker::earlier_state(const std::string& name,
                                                    const std::string& id) const {
  const LockedPalette& locked = lock_.at(name);
  if (id == locked.present.id) return nullptr;
  const auto state = std::ranges::find(locked.earlier, id, &LockedState::id);
  if (state == locked.earlier.end()) {
    throw Error(
        "{} says that it has the state {} of the palette, and lacks that state; take its "
        "[[palette.earlier]] from the other side of the merge",
        file_.generic_string(), excerpt(id));
  }
  return &tracked_.at(name).history->earlier().at(state - locked.earlier.begin());
}

const EarlierPalette* PaletteTracker::state_of_file(const std::string& name, const Path& path,
                                                    bool is_likely_older) {
  if (is_standard_stream(path) || (options_.is_output && options_.is_output(path))) return nullptr;
  const std::string file = cache_.name_of(path), hash = cache_.hash_of(file).substr(0, kHashDigits);
  const std::scoped_lock lock(mutex_);
  LockedPalette& locked = lock_.at(name);
  if (const auto known = locked.files.find(hash); known != locked.files.end()) {
    if (!file_status(cache_.path_of(known->second.what)))
      known->second.what = file;  // It was renamed.
    return earlier_state(name, known->second.state);
  }

  const Tracked& tracked = tracked_.at(name);
  const Pin pin{file, !tracked.unpinned_state.empty()         ? tracked.unpinned_state
                      : is_likely_older && tracked.was_edited ? locked.earlier[0].id
                                                              : locked.present.id};
  // The file's last contents keep their pin only if that has another state, in case they come back.
  const bool was_current = std::erase_if(locked.files, [&](const auto& row) {
                             return row.second.what == file && row.second.state == pin.state;
                           }) != 0;
  if (!was_current &&
      std::ranges::any_of(locked.files, [&](const auto& row) { return row.second.what == file; })) {
    warnings_.push_back({Warning::Kind::kAssumed,
                         "it was saved after the palette was edited, so its indices were taken to "
                         "be the new palette's",
                         path.generic_string()});
  }
  return earlier_state(name, (locked.files[hash] = pin).state);
}

// The state in which a setting's numbers were right; empty if they are new.
std::string PaletteTracker::state_of(const std::string& name, const BareIndices& indices) const {
  const std::map<std::string, Pin>& pins = first_numbers_.at(name);
  const std::string& text = indices.value.text;
  if (const auto own = pins.find(key_of(indices)); own != pins.end()) {
    const auto& [old_text, state] = own->second;
    if (old_text == text) return state;
    try {
      TomlValue old = indices.value;
      old.text = old_text;
      const EarlierPalette* then = earlier_state(name, state);
      if (then != nullptr && renumbered(old, then->palette, then->map) == text)
        return {};  // Mended by hand.
      if (has_same_numbers(text, old_text)) return state;
    } catch (const Error&) {
      return {};  // Its entries were gone, so it had to change.
    }
  }
  // Its rule or layer may have another position now, its table another output, or its file another
  // name.
  const auto former = std::ranges::find_if(pins, [&](const auto& row) {
    return row.second.what == text && (!texts_.contains(row.first) || texts_.at(row.first) != text);
  });
  return former == pins.end() ? "" : former->second.state;
}

std::vector<StaleIndices> PaletteTracker::find_stale(const ProjectTable& table, bool accepts) {
  if (!bare_indices_.contains(&table)) return {};
  const PaletteOptions options = *under_rules(table, {}).palette();
  const std::string name = name_of(options);
  if (bare_indices_.at(&table).empty() ||
      (!file_status(options.palette) && !is_built_in_palette(options.palette)))
    return {};
  const std::string unpinned = track(name, load_palette(options).palette).unpinned_state;
  LockedPalette& locked = lock_.at(name);

  first_numbers_.try_emplace(name, locked.numbers);

  std::vector<StaleIndices> stale;
  for (const BareIndices& indices : bare_indices_.at(&table)) {
    const TomlValue& value = indices.value;
    if (!checked_.insert(name + key_of(indices)).second) continue;
    Pin pin{value.text, unpinned.empty() ? locked.present.id : unpinned};
    if (const std::string known = state_of(name, indices); !known.empty()) pin.state = known;
    if (stray_states_.contains(value.key)) pin.state = stray_states_.at(value.key);
    std::string text, trouble;
    try {
      const EarlierPalette* state = accepts ? nullptr : earlier_state(name, pin.state);
      text = state == nullptr ? value.text : renumbered(value, state->palette, state->map);
      trouble = fmt::format("the entries that {} meant are now {}; `build --renumber` rewrites it",
                            value.text, text);
    } catch (const Error& error) {
      trouble = error.what();
    }
    if (text == value.text) pin.state = locked.present.id;
    locked.numbers[key_of(indices)] = pin;
    if (text == value.text) continue;
    stale.push_back({indices,
                     text,
                     {fmt::format("line {}: {}: {}; `build --force` accepts it as it is",
                                  value.line, value.key, trouble),
                      indices.file.generic_string()}});
  }
  return stale;
}

void PaletteTracker::save(bool saw_all, bool has_failures) {
  for (const auto& [name, tracked] : tracked_) {
    if (tracked.has_doubts && has_failures) return;  // The next build must ask again.
  }
  for (auto& [name, locked] : lock_) {
    const auto found = tracked_.find(name);
    if (found == tracked_.end() || !found->second.history) continue;
    const Tracked& tracked = found->second;
    if (!has_failures)
      std::erase_if(locked.numbers, [&](const auto& row) { return !texts_.contains(row.first); });
    std::set<std::string> pinned;
    for (const auto& [where, pin] : locked.numbers) pinned.insert(pin.state);
    for (const auto& [hash, pin] : locked.files) {
      if (tracked.was_edited && (has_failures || cache_.hash_of(pin.what).starts_with(hash)))
        pinned.insert(pin.state);
    }
    // States go only after an edit, when every source is read, so that a clone keeps the same ones.
    const bool is_sure = saw_all && !has_failures;
    int unused = 0;
    for (std::size_t i = locked.earlier.size(); tracked.was_edited && i-- > 0;) {
      if (tracked.history->is_in_use(i) || pinned.contains(locked.earlier[i].id) ||
          (!is_sure && ++unused <= kMostUnusedStates))
        continue;
      const std::string& id = locked.earlier[i].id;
      std::erase_if(locked.files, [&](const auto& row) { return row.second.state == id; });
      locked.earlier.erase(locked.earlier.begin() + static_cast<std::ptrdiff_t>(i));
    }
    for (const EarlierPalette& state : tracked.history->discovered()) {
      if (!state.map.doubts.empty()) continue;
      locked.earlier.push_back(locked_state(state.palette));
      locked.earlier.back().places = spell_places(state.map);
    }
  }
  if (!has_failures)
    std::erase_if(lock_, [&](const auto& row) { return !names_in_use_.contains(row.first); });
  if (lock_.empty() && saved_.empty()) return;

  // Version control may have given the file other line ends.
  Bytes bytes = encode_lock(lock_), plain = saved_;
  std::erase(plain, '\r');
  if (bytes == plain) bytes = saved_;
  if (bytes != saved_)
    in_context(file_.generic_string(), [&] { write_file_atomically(file_, bytes); });
  const std::optional<BuildCache::Record> known = cache_.find(cache_.name_of(file_));
  if (!known || known->palette != content_hash(bytes) || known->settings != epoch_)
    cache_.store(cache_.name_of(file_), {.settings = epoch_, .palette = content_hash(bytes)});
  if (file_status(cached_history_) && !has_failures) remove_file(cached_history_);
}

}  // namespace palkiln
