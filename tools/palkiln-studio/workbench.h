#pragma once

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// A draft, with its undo history and with the files as they are on disk. A method that changes the
/// draft may throw Error, and then changes nothing.
class Workbench {
 public:
  /// Opens a project file. Given `unstarted`, it works on that text instead, and writes no project
  /// file until the user starts the project.
  explicit Workbench(const Path& project_file, std::optional<Bytes> unstarted = {});

  const Draft& draft() const { return draft_; }
  /// The last draft that was sound, which means that it loaded and settled without an error.
  const SettledDraft& settled() const { return settled_; }
  /// Why the present draft is not sound; empty if it is.
  const std::string& trouble() const { return trouble_; }
  /// A function that settles the files as they were last read from disk. It holds its own copy of
  /// them, so it may be called later.
  std::function<SettledDraft()> saved_settler() const {
    return std::bind_front(settle, disk_, disk_, git_);
  }
  /// True while there is no project file.
  bool is_loose() const { return is_loose_; }
  bool is_in_gesture() const { return !gesture_.id.empty(); }
  const RampLayout& saved_layout() const { return disk_.layout; }

  /// A run of drags on sliders, with nothing else done in between. Each drag has its own `step`,
  /// and is one action to undo. Every drag is applied to the draft as it was when the gesture
  /// began, so a later drag can bring back a colour that an earlier drag clipped.
  struct Gesture {
    std::string id;
    std::optional<std::string> step;
  };
  /// Applies `change` to the draft as one action to undo. Returns the text that `change` returns.
  std::string edit(const std::function<std::string(Draft&)>& change, const Gesture& gesture);
  void show_colormap(const std::string& id);
  /// Undo and redo change only what the action changed, and keep whatever has been saved since.
  void undo() { reverse_last_action(undo_, redo_); }
  void redo() { reverse_last_action(redo_, undo_); }

  /// Takes in what other programs have saved. A file that the draft has changed too keeps the
  /// draft's version, and is then "contested".
  void follow_disk();
  /// Replaces the draft's version of each contested file by the version on disk. Returns a note
  /// that tells the user where copies of the draft's versions are kept.
  std::string take_theirs();
  /// Writes what has changed. Returns a note for the user, and the answers for the build that
  /// follows.
  std::pair<std::string, Answers> save(bool starts_project);

  /// The edits that are not saved, in a form that `restore` takes; empty if there are none.
  Bytes unsaved() const;
  /// Brings back the edits that `unsaved` returned, as one action to undo. An edited file that has
  /// changed on disk since then is contested.
  void restore(ByteView unsaved);

  Json::Object describe() const;

 private:
  struct Action {
    Draft before, after;
  };

  void set_draft(Draft next, bool must_be_sound);
  void reverse_last_action(std::vector<Action>& from, std::vector<Action>& to);
  // The draft as it would be saved: with its settings renumbered, if they can be.
  Draft as_saved() const { return trouble_.empty() ? settled_.draft : draft_; }
  bool has_changed_unseen(const Path& palette_file) const;
  bool is_edited() const;
  bool project_is_contested() const { return base_.project != disk_.project; }
  bool palette_is_contested() const { return !base_.has_palette_of(disk_); }

  Draft disk_;  // The files as they were last read from disk, or saved.
  Draft base_;  // The version of each file from which the draft was made.
  Draft draft_;
  // Has the palette that the sources were made for. That is the palette of `disk_` or, while there
  // is no project file, the palette as it was opened.
  Draft sources_are_for_;
  // was opened.
  SettledDraft settled_;
  std::string trouble_;
  Gesture gesture_;
  Draft gesture_start_;
  // An error in the saved settings, which keeps every draft from being sound.
  std::string disk_trouble_;
  std::vector<Action> undo_, redo_;
  bool is_loose_;
  Bytes unstarted_;  // The project's text when it was opened, or last saved, while loose.
  // Every ramp id that has been given out, so that none is reused.
  std::set<std::string> ramp_ids_;
  std::map<Path, Bytes> written_;  // What the last save wrote to each file.
  std::map<Path, Bytes> seen_;     // Each palette's file, as it was last read or written.
  std::shared_ptr<GitHistory> git_;
};

}  // namespace palkiln
