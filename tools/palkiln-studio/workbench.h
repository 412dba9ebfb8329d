#pragma once

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// A draft, with the user's actions on it and with the files as they are on disk. What changes it
/// may throw Error, and then changes nothing.
class Workbench {
 public:
  /// Opens a project; or, given its text, works on one that is not started until the user says so.
  explicit Workbench(const Path& project_file, std::optional<Bytes> unstarted = {});

  const Draft& draft() const { return draft_; }
  /// The last draft that was sound.
  const SettledDraft& settled() const { return settled_; }
  /// Why the present one is not; empty if it is.
  const std::string& trouble() const { return trouble_; }
  /// Settles the files as they are on disk now, whenever it is called.
  std::function<SettledDraft()> saved_settler() const {
    return std::bind_front(settle, disk_, disk_, git_);
  }
  /// True while there is no project file.
  bool is_loose() const { return is_loose_; }
  bool is_in_gesture() const { return !gesture_.id.empty(); }
  const RampLayout& saved_layout() const { return disk_.layout; }

  /// One drag of a slider is one `step`, and one action. All the drags of a gesture start from
  /// where the first did, so that what one has clipped the next can bring back.
  struct Gesture {
    std::string id;
    std::optional<std::string> step;
  };
  /// Makes what `change` does to the draft one action. Returns what that does.
  std::string edit(const std::function<std::string(Draft&)>& change, const Gesture& gesture);
  void show_colormap(const std::string& id);
  /// These change only what the action changed, whatever has been saved since, and by whom.
  void undo() { reverse_last_action(undo_, redo_); }
  void redo() { reverse_last_action(redo_, undo_); }

  /// Takes in what other programs have saved, unless the draft has changed the same file.
  void follow_disk();
  /// Gives up the draft's version of each such file, and returns where a copy of it is.
  std::string take_theirs();
  /// Writes what has changed. Returns what the user should be told, and what a build must be.
  std::pair<std::string, Answers> save(bool starts_project);

  /// The edits that are not saved, in a form that `restore` takes; empty if there are none.
  Bytes unsaved() const;
  /// One action. If the files have changed since, they are contested.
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

  Draft disk_;  // As last read.
  Draft base_;  // The version of each file from which the draft was made.
  Draft draft_;
  Draft sources_are_for_;  // The palette for which the sources are: `disk_`, or while loose as it
                           // was opened.
  SettledDraft settled_;
  std::string trouble_;
  Gesture gesture_;
  Draft gesture_start_;
  std::string disk_trouble_;  // What keeps any draft of these files from being sound.
  std::vector<Action> undo_, redo_;
  bool is_loose_;
  Bytes unstarted_;  // The project's text when it was opened, or last saved, while loose.
  std::set<std::string> ramp_ids_;  // All that have been given out.
  std::map<Path, Bytes> written_;   // What the last save wrote to each file.
  std::map<Path, Bytes> seen_;      // Each palette's file, as it was last read or written.
  std::shared_ptr<GitHistory> git_;
};

}  // namespace palkiln
