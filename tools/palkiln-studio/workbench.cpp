#include "workbench.h"

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/ledger.h"
#include "setting_edits.h"

namespace palkiln {
namespace {

Bytes read_small_file(const Path& file) {
  return in_context(file.generic_string(), [&] { return read_file(file, kMaxSmallFileBytes); });
}

}  // namespace

Workbench::Workbench(const Path& project_file)
    : Workbench(project_file, read_small_file(project_file)) {
  is_loose_ = false;
}

Workbench::Workbench(const Path& project_file, Bytes project)
    : saved_(with_saved_palette({project_file, std::move(project)})),
      draft_(saved_),
      is_loose_(true) {}

void Workbench::go_to(Draft next) {
  gesture_.clear();
  if (next == draft_) return;
  undo_.push_back(std::exchange(draft_, std::move(next)));
  redo_.clear();
}

void Workbench::step(std::vector<Draft>& from, std::vector<Draft>& to) {
  gesture_.clear();
  if (from.empty()) return;
  to.push_back(std::exchange(draft_, from.back()));
  from.pop_back();
}

std::string Workbench::edit(const Json& edit, const Usage& usage) {
  const std::string gesture = edit["gesture"].is_null() ? "" : edit["gesture"].text();
  const bool goes_on = !gesture.empty() && gesture == gesture_;
  Draft next = goes_on ? undo_.back() : draft_;
  std::string note;
  if (edit["do"].text() == "set") {
    edit_setting(next, edit);
  } else {
    note = edit_palette(next, edit, usage);
  }
  // Each throws if the edit has broken a file.
  palette_of(next);
  const Project project = project_of(next);
  for (const ProjectTable& table : project.tables) {
    if (is_on_show(table, next)) under_rules(table, {});
  }

  if (goes_on) {
    draft_ = std::move(next);
  } else if (next != draft_) {
    go_to(std::move(next));
    gesture_ = gesture;
  }
  return note;
}

void Workbench::follow_disk() {
  Draft disk = saved_;
  if (!is_loose_) disk.project = read_small_file(disk.file);
  disk = with_saved_palette(disk);
  const Draft before = std::exchange(saved_, disk);
  if (disk == before) return;

  Draft next = draft_;
  if (draft_.project == before.project) next.project = disk.project;
  if (draft_.has_palette_of(before))
    std::tie(next.palette_file, next.palette) = std::tie(disk.palette_file, disk.palette);
  // A project and the palette that it names go together.
  if (disk.palette_file != before.palette_file && next != disk) next = draft_;
  is_contested_ = is_contested_ ||
                  (disk.project != before.project && next.project != disk.project) ||
                  (!disk.has_palette_of(before) && !next.has_palette_of(disk));
  go_to(std::move(next));
}

std::vector<OutputFile> Workbench::changes(bool with_project) const {
  std::vector<OutputFile> files;
  if (!draft_.has_palette_of(saved_) && !draft_.palette.empty())
    files.push_back({draft_.palette_file, draft_.palette});
  if (with_project && (is_loose_ || draft_.project != saved_.project))
    files.push_back({draft_.file, draft_.project});
  return files;
}

std::string Workbench::take_theirs() {
  std::vector<std::string> copies;
  for (const OutputFile& file : changes(!is_loose_))
    copies.push_back(keep_copy(file.path, file.bytes, draft_.file).generic_string());
  go_to(saved_);
  return fmt::format("Your version is kept as {}, and Undo brings it back.", join(copies, " and "));
}

std::string Workbench::save(bool starts_project) {
  follow_disk();
  std::vector<OutputFile> files = changes(!is_loose_ || starts_project);
  std::erase_if(files, [](const OutputFile& file) {
    return file_status(file.path) && read_small_file(file.path) == file.bytes;
  });
  std::string note;
  for (const OutputFile& file : files) {
    const bool is_known =
        !is_contested_ &&
        (file.path == draft_.file ? !is_loose_ : file.path == saved_.palette_file);
    if (file_status(file.path) && !is_known) {
      note += fmt::format(
          "The other version of {} is kept as {}. ", file.path.generic_string(),
          keep_copy(file.path, read_small_file(file.path), draft_.file).generic_string());
    }
    note += fmt::format("Saved {}. ", file.path.generic_string());
  }
  write_files_together(files);
  saved_ = draft_;
  is_contested_ = false;
  gesture_.clear();
  if (is_loose_ && starts_project) {
    is_loose_ = false;
    for (const ProjectTable& table : project_of(draft_).tables) {
      if (std::ranges::count(table.sources, Path("renders")) != 0) make_folder("renders");
    }
  }
  return note;
}

Json::Object Workbench::describe() const {
  return {{"project", draft_.file.generic_string()},
          {"is_loose", is_loose_},
          {"is_edited", !changes(!is_loose_).empty()},
          {"is_contested", is_contested_ && !changes(!is_loose_).empty()},
          {"can_undo", !undo_.empty()},
          {"can_redo", !redo_.empty()}};
}

}  // namespace palkiln
