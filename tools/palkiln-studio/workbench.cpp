#include "workbench.h"

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/ledger.h"

namespace palkiln {
namespace {

// The stretch of `old` that `changed` has replaced, as the numbers of bytes that stay the same
// before it and after it.
std::pair<std::size_t, std::size_t> changed_stretch(const Bytes& old, const Bytes& changed) {
  const std::size_t start = std::ranges::mismatch(old, changed).in1 - old.begin();
  const std::size_t rest =
      std::mismatch(old.rbegin(), old.rend(), changed.rbegin(), changed.rend()).first -
      old.rbegin();
  return {start, std::min(rest, std::min(old.size(), changed.size()) - start)};
}

// A three-way merge: applies to `now` the change that leads from `from` to `to`. Throws Error if
// `now` differs from `from` in the same stretch.
Bytes carry_change(const Bytes& from, const Bytes& to, const Bytes& now, const Path& file) {
  if (now == from || from == to || now == to) return from == to ? now : to;
  const auto [start, rest] = changed_stretch(from, to);
  const auto [other_start, other_rest] = changed_stretch(from, now);
  const bool is_first = from.size() - rest < other_start;
  if (!is_first && from.size() - other_rest >= start)
    throw Error(
        "that step cannot be taken back, as another program has since changed the same part of {}",
        file.generic_string());
  const Bytes &first = is_first ? to : now, &second = is_first ? now : to;
  Bytes result = to_bytes(ByteView(first).first(first.size() - (is_first ? rest : other_rest)));
  append(result, to_bytes(ByteView(second).subspan(from.size() - (is_first ? rest : other_rest))));
  return result;
}

void take_palette(Draft& draft, const Draft& from) {
  std::tie(draft.palette_file, draft.palette, draft.layout) =
      std::tie(from.palette_file, from.palette, from.layout);
}

void take_project(Draft& draft, const Draft& from) {
  std::tie(draft.project, draft.project_is_for) = std::tie(from.project, from.project_is_for);
}

}  // namespace

Workbench::Workbench(const Path& project_file, std::optional<Bytes> unstarted)
    : disk_{project_file, unstarted.value_or(Bytes())},
      base_(disk_),
      draft_(disk_),
      sources_are_for_(disk_),
      is_loose_(unstarted),
      unstarted_(disk_.project) {
  follow_disk();
  if (draft_.palette_file.empty()) throw Error("{}", trouble_);
  if (is_loose_) draft_.project_is_for = draft_.layout;
}

// Makes `next` the draft, and settles it. If `next` is not sound, this throws Error when
// `must_be_sound`, and otherwise keeps the error in `trouble_`.
void Workbench::set_draft(Draft next, bool must_be_sound) {
  // A file that the draft has not changed, or has changed to match the disk, follows the disk.
  if (next.project == base_.project || next.project == disk_.project) {
    const bool means_the_same =
        !next.project_is_for || next.project_is_for->ramps == base_.layout.ramps;
    if (means_the_same && !is_loose_) take_project(next, disk_);
    base_.project = next.project;
  }
  // Take the disk's palette only if the draft's project names that same file.
  if (next.has_palette_of(base_) && palette_is_contested() &&
      (next.project == disk_.project || next.palette_file == disk_.palette_file))
    take_palette(next, disk_);
  if (next.has_palette_of(disk_)) take_palette(base_, disk_);
  try {
    next.layout.update(palette_of(next), ramp_ids_);
    if (!disk_trouble_.empty()) throw Error("{}", disk_trouble_);
    SettledDraft settled = settle(next, sources_are_for_, git_);
    const ReadingFrom reading(*settled.files);
    for (const ProjectTable& table : project_of(settled.draft).tables) {
      if (uses_draft_palette(table, next)) under_rules(table, {});
    }
    std::tie(settled_, trouble_) = std::tuple(settled, "");
  } catch (const Error& error) {
    if (must_be_sound) throw;
    trouble_ = error.what();
  }
  draft_ = std::move(next);
}

std::string Workbench::edit(const std::function<std::string(Draft&)>& change,
                            const Gesture& gesture) {
  const bool continues_gesture = !gesture.id.empty() && gesture.id == gesture_.id;
  const bool is_same_step = continues_gesture && gesture.step == gesture_.step;
  const Draft before = is_same_step ? undo_.back().before : as_saved();
  const Draft start = continues_gesture ? gesture_start_ : before;
  Draft after = start;
  std::string note = change(after);
  const bool is_change = after.project != before.project || !after.has_palette_of(before);
  // An edit may change nothing, as when the hue of a grey is dragged. The gesture still begins.
  if (!is_change && !is_same_step) {
    gesture_ = {gesture.id, std::nullopt};
    gesture_start_ = start;
    return note;
  }
  Draft next = after;
  if (after.project == before.project) take_project(next, draft_);
  set_draft(next, true);
  after.layout = draft_.layout;
  if (is_same_step) undo_.pop_back();
  undo_.push_back({before, after});
  redo_.clear();
  gesture_ = gesture;
  gesture_start_ = start;
  return note;
}

void Workbench::show_colormap(const std::string& id) {
  gesture_ = {};
  disk_.colormap = draft_.colormap = id;
  set_draft(draft_, false);
}

// True if a palette file that `follow_disk` does not read, because the saved project names another,
// exists and is not as the workbench last saw it.
bool Workbench::has_changed_unseen(const Path& palette_file) const {
  return palette_file != disk_.palette_file && file_status(palette_file) &&
         (!seen_.contains(palette_file) || palette_bytes(palette_file) != seen_.at(palette_file));
}

void Workbench::reverse_last_action(std::vector<Action>& from, std::vector<Action>& to) {
  gesture_ = {};
  if (from.empty()) return;
  // An action that cannot be taken back is dropped, so that those before it still can.
  const auto [before, after] = from.back();
  from.pop_back();
  Draft next = draft_;
  if (before.project != after.project && next.project == after.project) {
    take_project(next, before);
  } else if (before.project != after.project) {
    take_project(next, as_saved());
    next.project = carry_change(after.project, before.project, next.project, next.file);
  }
  if (!before.has_palette_of(after)) {
    if (next.palette_file != after.palette_file || has_changed_unseen(before.palette_file) ||
        (before.palette_file != after.palette_file && next.palette != after.palette))
      throw Error(
          "that step cannot be taken back, as another program has since changed the palette");
    next.palette = carry_change(after.palette, before.palette, next.palette, next.palette_file);
    next.palette_file = before.palette_file;
    // The ramps that the action renamed or removed get their names back, and so their ids.
    for (const auto& [id, ramp] : before.layout.ramps) {
      if (!after.layout.ramps.contains(id) || after.layout.ramps.at(id).name != ramp.name)
        next.layout.ramps[id] = ramp;
    }
    if (next.layout.generation == before.layout.generation) next.layout = before.layout;
  }
  set_draft(next, false);
  to.push_back({after, before});
}

void Workbench::follow_disk() try {
  git_ = std::make_shared<GitHistory>(disk_.file.parent_path());
  Draft disk = disk_;
  if (!is_loose_)
    disk.project = in_context(disk.file.generic_string(),
                              [&] { return read_file(disk.file, kMaxSmallFileBytes); });
  read_saved_palette(disk);
  const bool is_new_palette = !disk.has_palette_of(disk_);
  if (is_new_palette || disk.project != disk_.project) gesture_ = {};
  if (is_new_palette) {
    ++disk.layout.generation;
    if (disk.layout.is_plain()) disk.layout.ramps.clear();
  }
  const RampLayout known = std::exchange(disk_, disk).layout;
  seen_[disk.palette_file] = disk.palette;
  bool is_readable = false;
  disk_trouble_.clear();
  try {
    disk_.layout.update(palette_of(disk_), ramp_ids_);
    // If the palette is the same, as when only a comment changed, the ramps keep their ids.
    if (!known.is_plain() && disk_.layout.palette == known.palette) disk_.layout = known;
    is_readable = true;
    if (!is_loose_) check_saved_settings(disk_, git_);
  } catch (const Error& error) {
    // A file that cannot be read needs no `disk_trouble_`: `set_draft` meets the same error, unless
    // the draft has a sound version of that file.
    if (is_readable) disk_trouble_ = error.what();
  }
  if (is_new_palette || !is_loose_) take_palette(sources_are_for_, disk_);
  take_project(sources_are_for_, disk_);
  set_draft(draft_, false);
} catch (const Error& error) {
  trouble_ = error.what();
}

std::string Workbench::take_theirs() {
  const Draft before = draft_;
  Draft next = draft_;
  std::vector<std::string> copies;
  const bool names_another = disk_.palette_file != draft_.palette_file;
  if (project_is_contested() || names_another) {
    copies.push_back(keep_copy(draft_.file, before.project, draft_.file).generic_string());
    take_project(next, disk_);
  }
  if (palette_is_contested() || names_another) {
    copies.push_back(keep_copy(draft_.palette_file, draft_.palette, draft_.file).generic_string());
    take_palette(next, disk_);
  }
  set_draft(next, false);
  gesture_ = {};
  undo_.push_back({before, draft_});
  redo_.clear();
  return fmt::format("Your version is kept as {}, and Undo brings it back.", join(copies, " and "));
}

std::pair<std::string, Answers> Workbench::save(bool starts_project) {
  follow_disk();
  const bool has_project = !is_loose_ || starts_project, is_sound = trouble_.empty();
  const Draft saved = as_saved();
  std::vector<OutputFile> files;
  if (!saved.has_palette_of(disk_) && !saved.palette.empty())
    files.push_back({saved.palette_file, saved.palette});
  if (has_project && (is_loose_ || saved.project != disk_.project))
    files.push_back({saved.file, saved.project});
  if (is_sound) append(files, settled_.recipes);
  std::vector<OutputFile> all = files;
  // Even while the project is broken, the lock records the palette's edit, from the last sound
  // draft.
  const bool tells_edit =
      is_sound || (disk_trouble_.empty() && saved.has_palette_of(settled_.draft));
  const OutputFile lock = tells_edit && !files.empty() ? settled_lock(settled_) : OutputFile();
  if (has_project && !lock.bytes.empty()) all.insert(all.begin(), lock);
  const bool replaces_palette = palette_is_contested() || has_changed_unseen(saved.palette_file);
  std::map<Path, Path> copies = Ledger::revise(all, saved.file, written_);

  std::string note;
  for (const auto& [path, bytes] : files) {
    if (path == saved.file ? project_is_contested()
                           : path == saved.palette_file && replaces_palette)
      note += fmt::format("The other version of {} is kept as {}. ", path.generic_string(),
                          copies[path].generic_string());
    note += fmt::format("Saved {}. ", path.generic_string());
    written_[path] = bytes;
  }
  if (is_loose_ && starts_project) {
    for (const ProjectTable& table : project_of(saved).tables) {
      if (std::ranges::count(table.sources, Path("renders")) != 0) make_folder("renders");
    }
  }
  // The lock now holds the answers about settings. The build still needs the edit, to know that art
  // without a fact was made before it.
  const Answers answers = {.edit = tells_edit ? settled_.answers.edit : std::nullopt};
  is_loose_ = !has_project;
  unstarted_ = saved.project;
  gesture_ = {};
  base_ = disk_ = saved;
  if (has_project) base_.project_is_for = disk_.project_is_for = std::nullopt;
  if (!lock.bytes.empty()) sources_are_for_.lock = lock.bytes;
  if (has_project) sources_are_for_ = disk_;
  seen_[saved.palette_file] = saved.palette;
  set_draft(disk_, false);
  return {note, answers};
}

bool Workbench::is_edited() const {
  return !draft_.has_palette_of(disk_) || (!is_loose_ && as_saved().project != disk_.project);
}

// The form is JSON. It holds the files of the base and of the draft as lists of bytes, and maps the
// old name of each remaining ramp to its new name.
Bytes Workbench::unsaved() const {
  const bool has_own_project = draft_.project != (is_loose_ ? unstarted_ : base_.project);
  if (draft_.has_palette_of(base_) && !has_own_project) return {};
  const auto spell = [&](const Draft& draft) {
    const Path& file = draft.palette_file;
    const Path named = is_built_in_palette(file) ? file : path_from(draft.file.parent_path(), file);
    return Json::Object{{"project", Json::array_of(draft.project)},
                        {"palette_file", named.generic_string()},
                        {"palette", Json::array_of(draft.palette)}};
  };
  Json::Object names;
  for (const auto& [id, ramp] : base_.layout.ramps) {
    if (draft_.layout.ramps.contains(id))
      names.emplace_back(ramp.name, draft_.layout.ramps.at(id).name);
  }
  const bool is_same_palette = draft_.layout.generation == base_.layout.generation;
  return to_bytes(Json(Json::Object{{"version", 1},
                                    {"base", spell(base_)},
                                    {"draft", spell(as_saved())},
                                    {"names", is_same_palette ? Json(names) : Json()}})
                      .dump());
}

void Workbench::restore(ByteView unsaved) {
  const Json kept = Json::parse(as_text(unsaved));
  const auto read = [&](const Json& files) {
    Draft draft = disk_;
    for (const auto& [key, bytes] :
         {std::pair{"project", &draft.project}, {"palette", &draft.palette}}) {
      bytes->clear();
      for (const Json& byte : files[key].array())
        bytes->push_back(static_cast<std::uint8_t>(byte.integer()));
    }
    const Path named = files["palette_file"].text();
    draft.palette_file =
        is_built_in_palette(named) ? named : (draft.file.parent_path() / named).lexically_normal();
    return draft;
  };
  const Draft before = draft_, base = read(kept["base"]);
  Draft next = read(kept["draft"]);
  // A file that the restored edits did not change is taken as it is on disk now.
  if (next.project == base.project && !is_loose_) take_project(next, disk_);
  if (next.has_palette_of(base) && next.palette_file == disk_.palette_file)
    take_palette(next, disk_);
  if (palette_of(base).palette == disk_.layout.palette && !kept["names"].is_null()) {
    std::erase_if(next.layout.ramps,
                  [&](const auto& row) { return kept["names"][row.second.name].is_null(); });
    for (auto& [id, ramp] : next.layout.ramps) ramp.name = kept["names"][ramp.name].text();
  } else if (!next.has_palette_of(disk_)) {
    ++next.layout.generation;
  }
  next.layout.update(palette_of(next), ramp_ids_);
  if (next.project != disk_.project) next.project_is_for = next.layout;
  if (next.project != disk_.project && !is_loose_) base_.project = base.project;
  if (next.palette_file == disk_.palette_file && next.palette != disk_.palette)
    base_.palette = base.palette;
  set_draft(next, false);
  gesture_ = {};
  undo_.push_back({before, draft_});
  redo_.clear();
}

Json::Object Workbench::describe() const {
  Json::Array contested;
  if (palette_is_contested()) contested.emplace_back(draft_.palette_file.generic_string());
  if (project_is_contested()) contested.emplace_back(draft_.file.generic_string());
  return {{"project", draft_.file.generic_string()},
          {"is_loose", is_loose_},
          {"is_edited", is_edited()},
          {"contested", contested},
          {"gesture", gesture_.id},
          {"can_undo", !undo_.empty()},
          {"can_redo", !redo_.empty()}};
}

}  // namespace palkiln
