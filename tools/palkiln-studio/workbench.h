#pragma once

#include <string>
#include <vector>

#include "draft.h"
#include "palkiln/platform/files.h"
#include "ramp_edits.h"

namespace palkiln {

/// A draft, with its history and with the files as they are on disk.
class Workbench {
 public:
  /// Opens a project. Throws Error if it cannot tell which palette that has.
  explicit Workbench(const Path& project_file);
  /// Works on a project of this text, which is not started until the user says so.
  Workbench(const Path& project_file, Bytes project);

  const Draft& draft() const { return draft_; }
  const Draft& saved() const { return saved_; }
  bool is_loose() const { return is_loose_; }

  /// Returns what the user should be told. Edits with one "gesture" are one step to undo, and each
  /// starts from where the first did. Throws Error, and then changes nothing.
  std::string edit(const Json& edit, const Usage& usage);
  void undo() { step(undo_, redo_); }
  void redo() { step(redo_, undo_); }

  /// Takes in what other programs have saved, unless the draft has changed the same file.
  void follow_disk();
  /// Gives up the draft for the files on disk, and returns where a copy of it is.
  std::string take_theirs();
  /// Writes what has changed, and returns what the user should be told. Throws Error.
  std::string save(bool starts_project);

  Json::Object describe() const;

 private:
  void go_to(Draft next);
  void step(std::vector<Draft>& from, std::vector<Draft>& to);
  std::vector<OutputFile> changes(bool with_project) const;

  Draft saved_, draft_;
  std::vector<Draft> undo_, redo_;
  std::string gesture_;
  bool is_loose_ = false;
  bool is_contested_ = false;  // A file on disk has changes that the draft lacks.
};

}  // namespace palkiln
