#include "palkiln/project/history_from_lock.h"

#include <algorithm>

#include "palkiln/analysis/alignment.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/file_source.h"
#include "palkiln/platform/shell.h"

namespace palkiln {
namespace {

// The present index of each of a state's `used` entries. Two states with equal readings give a file
// the same pixels, so the user need not choose between them.
std::vector<int> reading_of(const EarlierPalette& state, const IndexSet& used) {
  constexpr int kGone = -1, kHole = -2;
  std::vector<int> reading;
  for (const std::uint8_t index : used.indices()) {
    const int entry = state.map.followed.contains(index) ? state.map.to[index] : kGone;
    reading.push_back(index == state.palette.transparent ? kHole : entry);
  }
  return reading;
}

}  // namespace

HistoryFromLock::HistoryFromLock(Shared& shared, Path palette_file,
                                 std::function<PaletteState()> load, const PaletteState& present,
                                 std::set<std::string> other_files)
    : PaletteHistory(present.palette),
      shared_(shared),
      palette_file_(std::move(palette_file)),
      load_(std::move(load)),
      other_files_(std::move(other_files)),
      state_of_new_sources_(present.id) {
  const auto name_of = [&](const Path& file) {
    return is_built_in_palette(file) ? file.generic_string() : shared.cache.name_of(file);
  };
  Lineage::Context context{shared.answers.map, shared.command, other_files_, &shared.store};
  context.used_answers = &shared.used_answers;
  if (const auto& edit = shared.answers.edit; edit && name_of(edit->new_file) == present.file) {
    const PaletteState before(name_of(edit->old_file), edit->before.palette);
    const PaletteState* known = lock_.find_twin(before);
    state_of_new_sources_ = Lineage(lock_, known != nullptr ? *known : before, context).present();
    if (state_of_new_sources_ != present.id)
      lock_.add_edit(state_of_new_sources_, present.id, edit->before.map);
    context.is_edit_known = true;
  }
  lineage_.emplace(lock_, present, context);
  for (const std::string& id : lineage_->states())
    colors_.insert(state(id)->palette.colors.begin(), state(id)->palette.colors.end());
  for (const SourceFact& fact : lock_.files) versions_[fact.file].push_back(fact);
}

// The state with this id. If only LockStore::recall has the state, it is added to the lock. Null if
// the state is unknown, or is another palette's.
const EarlierPalette* HistoryFromLock::state(const std::string& id) const {
  if (const EarlierPalette* known = lineage_->find(id)) return known;
  if (!shared_.store.recall().states.contains(id)) return nullptr;
  if (!wider_lineage_) {
    wider_lock_ = shared_.store.recall();
    wider_lock_.take_edits(lock_);
    wider_lineage_.emplace(wider_lock_, lock_.states.at(present()),
                           Lineage::Context{.other_files = other_files_});
  }
  const EarlierPalette* found = wider_lineage_->find(id);
  return found == nullptr ? nullptr : &lineage_->adopt(wider_lock_.states.at(id), found->map);
}

// The earlier states that fit, the newest first. If the lock has none, the first state that fits
// among those that LockStore::recall finds.
HistoryFromLock::Ids HistoryFromLock::states_that_fit(const Fits& fits) const {
  Ids ids = lineage_->states();
  std::erase_if(
      ids, [&](const std::string& id) { return id == present() || !fits(state(id)->palette); });
  if (!ids.empty()) return ids;
  for (const auto& [id, recalled] : shared_.store.recall().states) {
    if (id != present() && fits(recalled.palette) && state(id) != nullptr) return {id};
  }
  return {};
}

// Returns `state`, and sets `has_asked` if its map has doubts: a picture that uses an entry in
// doubt will ask the user about it.
const EarlierPalette* HistoryFromLock::noting_doubts(const EarlierPalette& state) const {
  shared_.has_asked = shared_.has_asked || !state.map.doubts.empty();
  return &state;
}

const EarlierPalette* HistoryFromLock::find_state(const Fits& fits) const {
  const std::scoped_lock lock(shared_.mutex);
  const Ids ids = states_that_fit(fits);
  return ids.empty() ? nullptr : noting_doubts(*state(ids[0]));
}

IndexSet HistoryFromLock::ramp_named(std::string_view name) const {
  const std::scoped_lock lock(shared_.mutex);
  for (const std::string& id : lineage_->states()) {
    const IndexSet entries = ramp_in(state(id)->palette, name);
    if (entries.empty()) continue;
    const EntryMap& map = noting_doubts(*state(id))->map;
    map.check_settled(entries);
    return map.image_of(entries);
  }
  return {};
}

EarlierPalette HistoryFromLock::discover(EarlierPalette state) const {
  const std::scoped_lock lock(shared_.mutex);
  return *noting_doubts(
      lineage_->adopt({lock_.states.at(present()).file, state.palette}, state.map));
}

// The facts that `select` picks from the lock, or else from LockStore::recall. Only facts about
// this palette count, and of those only the highest rank for each file.
HistoryFromLock::Facts HistoryFromLock::look_up(
    const std::function<Facts(const Lock&)>& select) const {
  const auto those_that_count = [&](const Lock& lock) {
    Facts facts = select(lock);
    std::erase_if(facts, [&](const SourceFact& fact) {
      return !lineage_->may_be_own_state(fact.state) ||
             (lock.states.contains(fact.state) && state(fact.state) == nullptr);
    });
    std::erase_if(facts, [all = facts](const SourceFact& fact) {
      return fact.rank + 1 < next_rank(all, fact.file);
    });
    return facts;
  };
  const Facts facts = those_that_count(lock_);
  return facts.empty() ? those_that_count(shared_.store.recall()) : facts;
}

// A source may have been made for another of the project's palettes, of which this palette is a
// variant. Adopts each related state that `facts` name as a state of this palette, and returns the
// new ids.
HistoryFromLock::Ids HistoryFromLock::states_of_other_palettes(const Facts& facts) const {
  Ids ids;
  for (const SourceFact& fact : facts) {
    if (lineage_->may_be_own_state(fact.state)) continue;
    const PaletteState own(lock_.states.at(present()).file, lock_.states.at(fact.state).palette);
    if (!are_related(own.palette, palette())) continue;
    lineage_->adopt(own, align_if_related(own.palette, palette()));
    ids.push_back(own.id);
  }
  return ids;
}

// The state that the palette's file had in a commit. Where git has no such file, because it was
// renamed, is made by the project or is built in, the commit's lock tells what was last built.
HistoryFromLock::Ids HistoryFromLock::states_in_commit(const std::string& commit) const try {
  const Path& file = palette_file_;
  GitHistory& git = shared_.store.git();
  if (git.file_in(commit, file).empty()) {
    Ids ids = decode_lock(git.file_in(commit, shared_.store.file())).last_built();
    std::erase_if(ids, [&](const std::string& id) { return state(id) == nullptr; });
    return ids;
  }
  UnsavedFiles files;
  files.put(file, git.file_in(commit, file));
  const ReadingFrom reading(files);
  const PaletteState then = load_();
  const PaletteState* known = lock_.find_twin(then);
  // The committed state has been built already, and a later state has replaced it.
  if (known != nullptr && commit == "HEAD") return {};
  if (known == nullptr) known = shared_.store.recall().find_twin(then);
  if (known == nullptr) lineage_->adopt(then, align_saves(then.palette, palette()));
  return {known != nullptr ? known->id : then.id};
} catch (const Error&) {
  return {};  // That commit's file is broken.
}

// The states for which a file without a fact, or a line of it, may have been made.
HistoryFromLock::Ids HistoryFromLock::recent_states(const Path& file, int line) const {
  Ids ids = {state_of_new_sources_};
  append(ids, lineage_->predecessors());
  append(ids, shared_.store.last_built_here());
  if (shared_.store.has_had_facts()) {
    // A build would have left a fact, so whoever committed the source did not build it, and it may
    // be for the palette of that commit or of the commit before. An uncommitted source may be for a
    // palette that was committed and then edited again before any build.
    const std::string commit = shared_.store.git().commit_of(file, line);
    Ids commits = {commit, commit + '^'};
    if (commit.empty()) commits = lineage_->predecessors().empty() ? Ids() : Ids{"HEAD"};
    for (const std::string& one : commits) append(ids, states_in_commit(one));

    // If no build in this folder is on record, a file older than the palette may be for any state.
    const auto time_of = [](const Path& path) {
      return file_status(path).value_or(FileStatus{}).changed_ns;
    };
    if (commit.empty() && shared_.store.last_built_here().empty() &&
        time_of(file) < time_of(palette_file_))
      append(ids, lineage_->states());
  }
  // Nothing has been made for a state that the studio has only just arrived at.
  if (state_of_new_sources_ != present()) std::erase(ids, present());
  return ids;
}

// The state that `--made-for` gives for a file or a line; empty if it gives none. A `--made-for`
// that names no file applies only if its state is among `choices`.
std::string HistoryFromLock::answered_state(const std::string& file, int line,
                                            const Ids& choices) const {
  const auto names_it = [&](const Path& name) {
    return name == fmt::format("{}:{}", file, line) ||
           (file + '/').starts_with((name / "").generic_string());
  };
  std::string answer;
  for (const std::string& text : shared_.answers.made_for) {
    const std::size_t start = text.rfind('=') + 1;
    const std::string id = text.substr(start) == "now" ? present() : text.substr(start);
    // A path may be given from the project's folder, or from the working one.
    const Path name = Path(text.substr(0, start - 1)).lexically_normal();
    if (start == 0 ? !answer.empty() || std::ranges::count(choices, id) == 0
                   : !(names_it(name) || names_it(shared_.cache.name_of(name))) || !state(id))
      continue;
    answer = id;
    shared_.used_answers.insert(text);
  }
  return answer;
}

// Advice such as "for the present one, give `palkiln build --made-for now`". `source` is empty or
// ends in "=".
std::string HistoryFromLock::advice_for(const std::string& id, const std::string& source) const {
  const bool is_present = id == present();
  const std::string edit = describe_edit(state(id)->palette, palette(), state(id)->map);
  return fmt::format(
      "for {}, give `{} --made-for {}{}`",
      is_present ? "the present one"
                 : fmt::format("the one before this edit ({})", edit.empty() ? "key moved" : edit),
      shared_.command, shell_word(source + (is_present ? "now" : id)),
      source.empty() || is_present || shared_.answers.renumbers ? "" : " --renumber");
}

const EarlierPalette* HistoryFromLock::state_of_file(const Path& path, const IndexSet& used,
                                                     const Fits& fits) const {
  if (is_standard_stream(path) || (shared_.is_output && shared_.is_output(path))) return nullptr;
  const std::string file = shared_.cache.name_of(path),
                    hash = shared_.cache.hash_of(file).substr(0, 16);
  const std::scoped_lock lock(shared_.mutex);
  const Facts versions = versions_.contains(file) ? versions_.at(file) : Facts();
  const Bytes indices = used.indices();
  const IndexSet span = indices.empty() ? used : IndexSet::range(indices.front(), indices.back());

  // The same bytes under another name are a copy, or the file renamed.
  const Facts facts = look_up([&](const Lock& any) {
    return preferring(facts_about(any.files, hash),
                      [&](const SourceFact& fact) { return fact.file == file; });
  });
  const auto misfits = [&](const std::string& id) {
    return state(id) == nullptr || (fits && !fits(state(id)->palette));
  };
  Ids ids;
  for (const SourceFact& fact : facts) ids.push_back(fact.state);
  std::erase_if(ids, misfits);
  const bool is_known = !ids.empty(), has_lost_its_state = !is_known && !facts.empty() && !fits;
  if (!is_known) {
    ids = fits && !fits(palette()) ? states_that_fit(fits) : recent_states(path, 0);
    if (has_lost_its_state) append(ids, lineage_->states());
    if (!fits) append(ids, states_of_other_palettes(facts_about(lock_.files, hash)));
    // A file that is saved again with much the same indices may only have been retouched.
    for (const SourceFact& last : versions) {
      if (last.rank + 1 == next_rank(versions, file) &&
          !(IndexSet::parse(last.detail) & span).empty())
        ids.push_back(last.state);
    }
    std::erase_if(ids, misfits);
    ids = preferring(ids, [&](const std::string& id) {
      return (used & uncovered_entries(state(id)->palette)).empty();
    });
  }
  if (ids.empty()) return nullptr;

  std::string id = answered_state(file, 0, ids);
  std::set<std::vector<int>> readings;
  std::erase_if(ids, [&](const std::string& any) {
    return !readings.insert(reading_of(*state(any), used)).second;
  });
  if (id.empty() && ids.size() == 1 && !has_lost_its_state) id = ids[0];
  // A build stops at stale settings before it reads files. So a `--keep-indices` that has kept a
  // setting was the answer about settings, and the user has not yet been asked about files.
  if (id.empty() && shared_.answers.keeps_indices && !shared_.answers.renumbers &&
      !shared_.has_kept_a_setting)
    id = present();
  if (id.empty()) {
    shared_.has_asked = true;
    if (!shared_.is_output)
      throw Error(
          "it may have been made before an edit of the palette; add it to a table of {} and build, "
          "or give `--palette {}` if it is for the present palette",
          shared_.project_file.generic_string(), shell_word(palette_file_.generic_string()));
    for (std::string& any : ids) any = advice_for(any, "");
    throw Error(
        "{} cannot tell which state of the palette it was made for: {}; `--made-for FILE=STATE` "
        "answers for one file",
        shared_.store.file().generic_string(), join(ids, "; "));
  }
  if (misfits(id)) throw Error("it does not have the colours of the state {}", id);

  if (facts.size() != 1 || facts[0].state != id || std::ranges::count(versions, facts[0]) == 0)
    shared_.learned.files.insert(
        {hash, file, next_rank(versions, file), id, ranges_syntax().spell(span)});
  if (!is_known && !fits && id == present() && lineage_->states().size() > 1)
    shared_.assumed_present.insert(file);
  return id == present() ? nullptr : noting_doubts(*state(id));
}

}  // namespace palkiln
