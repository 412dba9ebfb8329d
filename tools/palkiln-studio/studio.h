#pragma once

#include "rendered_draft.h"
#include "tray.h"
#include "workbench.h"

namespace palkiln {

/// The studio behind its page, as a state machine on one thread: an action gives a new state, a
/// task does one piece of the pending work, and views are drawn from `sides`. The studio holds the
/// draft, so a reload of the page loses nothing.
class Studio {
 public:
  /// `run` does not touch the studio, so a shell may call it on another thread. It returns a
  /// function that stores the result in the studio, and that must not overlap other calls to it.
  struct Task {
    std::function<std::function<void()>()> run;
    bool may_be_cancelled = false;  ///< The result is of no use once `revision` has changed.
  };

  /// `left_over` is what `unsaved` last gave in an earlier run. The page offers to restore it.
  explicit Studio(Workbench bench, Bytes left_over = {});

  /// Does what `request["do"]` says. Throws Error, and then changes nothing.
  void act(const Json& request);
  /// Takes a file to try. Throws Error.
  void drop(const std::string& name, Bytes bytes);
  /// Looks at the files again.
  void follow_disk();

  /// The next rendering task, if there is any. The task before must have been finished or
  /// cancelled.
  std::optional<Task> next_rendering();
  /// The build that a save has asked for.
  std::optional<Task> next_build();
  /// Runs the pending build, or else one rendering task. Returns false if there was neither.
  bool step();

  /// For the shell to keep, so that edits outlast the program; empty if there is nothing to keep.
  Bytes unsaved() const { return left_over_.empty() ? bench_.unsaved() : left_over_; }

  bool is_dragging() const { return bench_.is_in_gesture(); }
  Json::Object state() const;
  const Sides& sides() const { return shown_.sides; }
  const Draft& draft() const { return bench_.draft(); }
  /// Goes up by one whenever there is something new to show.
  std::int64_t revision() const { return revision_; }

 private:
  // How far the work on a revision has come: rendered quickly, rendered in full, its art surveyed,
  // and its files checked for changes since.
  enum class Stage { kQuick, kFinal, kSurveyed, kChecked };

  struct Shown {
    std::int64_t revision = 0;
    Stage stage = Stage::kChecked;
    Sides sides;
    int main = 0;  // The side that shows the draft as it is set.
    std::string trouble;
  };

  std::string change(const Json& request);
  std::string keep(const Json& request);
  Json describe_sides() const;
  // The last action's note and the last build's result go out of date when the files change.
  void forget_messages() { std::tie(note_, build_) = std::tuple("", Json()); }
  void begin_revision(bool is_forced);
  RenderedDraft::Request request(bool is_quick) const;
  Task render(bool is_quick);
  Task survey();
  Task check_files();

  Workbench bench_;
  Tray tray_;
  Bytes left_over_;
  std::string split_, note_;
  // The draft's files and trouble as one text, to tell when a new revision is due.
  std::string revision_text_;
  std::int64_t revision_ = 0;
  Shown shown_;
  // The rendering of the files on disk. Null until the split "saved" needs it.
  std::shared_ptr<const RenderedDraft> saved_side_;
  Json palette_, colormap_, folders_, survey_;
  Usage usage_;
  // The answers for a build that has been asked for and has not begun.
  std::optional<Answers> pending_build_;
  bool is_building_ = false;
  Json build_;  // What came of the last build.
};

}  // namespace palkiln
