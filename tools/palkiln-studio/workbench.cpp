#include "workbench.h"

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/ledger.h"
#include "setting_edits.h"

namespace palkiln {
namespace {

// The stretch of `old` that `changed` has replaced, as its start and the length of what follows it.
std::pair<std::size_t, std::size_t> changed_stretch(const Bytes& old, const Bytes& changed) {
  const std::size_t start = std::ranges::mismatch(old, changed).in1 - old.begin();
  const std::size_t rest =
      std::mismatch(old.rbegin(), old.rend(), changed.rbegin(), changed.rend()).first -
      old.rbegin();
  return {start, std::min(rest, std::min(old.size(), changed.size()) - start)};
}

// Makes in `now` the change that leads from `from` to `to`, unless other changes are in its way.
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
      start_(disk_),
      is_loose_(unstarted) {
  follow_disk();
  if (draft_.palette_file.empty()) throw Error("{}", trouble_);
  if (is_loose_) draft_.project_is_for = draft_.layout;
}

void Workbench::go_to(Draft next, bool must_be_sound) {
  // A file that the draft has left alone, or has made the same, is as it is on disk.
  if (next.project == base_.project || next.project == disk_.project) {
    const bool means_the_same =
        !next.project_is_for || next.project_is_for->ramps == base_.layout.ramps;
    if (means_the_same && !is_loose_) take_project(next, disk_);
    base_.project = next.project;
  }
  // A project and the palette that it names go together.
  if (next.has_palette_of(base_) && palette_is_contested() &&
      (next.project == disk_.project || next.palette_file == disk_.palette_file))
    take_palette(next, disk_);
  if (next.has_palette_of(disk_)) take_palette(base_, disk_);
  try {
    next.layout.update(palette_of(next), ramp_ids_);
    if (!disk_trouble_.empty()) throw Error("{}", disk_trouble_);
    SettledDraft settled = settle(next, start_, git_);
    const ReadingFrom reading(*settled.files);
    for (const ProjectTable& table : project_of(settled.draft).tables) {
      if (is_on_show(table, next)) under_rules(table, {});
    }
    std::tie(settled_, trouble_) = std::tuple(settled, "");
  } catch (const Error& error) {
    if (must_be_sound) throw;
    trouble_ = error.what();
  }
  draft_ = std::move(next);
}

std::string Workbench::edit(const Json& edit, const Usage& usage) {
  const std::string gesture = edit["gesture"].is_null() ? "" : edit["gesture"].text();
  const bool goes_on = !gesture.empty() && gesture == gesture_;
  const Draft before = goes_on ? undo_.back().before : as_saved();
  Draft after = before;
  std::string note;
  if (edit["do"].text() == "set") {
    edit_setting(after, edit);
  } else {
    note = edit_palette(after, edit, usage);
  }
  const bool is_change = after.project != before.project || !after.has_palette_of(before);
  if (!is_change && !goes_on) return note;
  Draft next = after;
  if (after.project == before.project) take_project(next, draft_);
  go_to(next, true);
  after.layout = draft_.layout;
  if (goes_on) undo_.pop_back();
  undo_.push_back({before, after});
  redo_.clear();
  gesture_ = gesture;
  return note;
}

// Of a file that is not the saved project's palette, and so is not followed.
bool Workbench::has_changed_unseen(const Path& palette_file) const {
  return palette_file != disk_.palette_file && file_status(palette_file) &&
         (!seen_.contains(palette_file) || palette_bytes(palette_file) != seen_.at(palette_file));
}

void Workbench::take_back(std::vector<Action>& from, std::vector<Action>& to) {
  gesture_.clear();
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
  go_to(next, false);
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
  if (is_new_palette || disk.project != disk_.project) gesture_.clear();
  if (is_new_palette) {
    ++disk.layout.generation;
    if (disk.layout.is_plain()) disk.layout.ramps.clear();
  }
  disk_ = disk;
  seen_[disk.palette_file] = disk.palette;
  bool is_readable = false;
  disk_trouble_.clear();
  try {
    disk_.layout.update(palette_of(disk_), ramp_ids_);
    is_readable = true;
    if (!is_loose_) check_saved_settings(disk_, git_);
  } catch (const Error& error) {
    // Of a broken file the draft will say what is wrong, unless it has a sound version of its own.
    if (is_readable) disk_trouble_ = error.what();
  }
  if (is_new_palette || !is_loose_) take_palette(start_, disk_);
  take_project(start_, disk_);
  go_to(draft_, false);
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
  go_to(next, false);
  gesture_.clear();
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
  // The last sound draft tells the lock of the edit even while the project is broken.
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
  // What was said of the settings is in the lock now, but the art has yet to be dated.
  const Answers answers = {.edit = tells_edit ? settled_.answers.edit : std::nullopt};
  is_loose_ = !has_project;
  gesture_.clear();
  base_ = disk_ = saved;
  if (has_project) base_.project_is_for = disk_.project_is_for = std::nullopt;
  if (!lock.bytes.empty()) start_.lock = lock.bytes;
  if (has_project) start_ = disk_;
  seen_[saved.palette_file] = saved.palette;
  go_to(disk_, false);
  return {note, answers};
}

Json::Object Workbench::describe() const {
  return {{"project", draft_.file.generic_string()},
          {"is_loose", is_loose_},
          {"is_edited",
           !draft_.has_palette_of(disk_) || (!is_loose_ && as_saved().project != disk_.project)},
          {"is_contested", project_is_contested() || palette_is_contested()},
          {"can_undo", !undo_.empty()},
          {"can_redo", !redo_.empty()}};
}

}  // namespace palkiln
