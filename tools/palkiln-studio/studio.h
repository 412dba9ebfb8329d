#pragma once

#include "rendered_draft.h"
#include "tray.h"
#include "workbench.h"

namespace palkiln {

/// The studio behind its page, as a state machine on one thread: an action gives a new state, a
/// task does a slice of the work that is pending, and views are drawn from `sides`. It holds the
/// draft, so a reload of the page loses nothing.
class Studio {
 public:
  /// A task needs nothing of the studio while it runs, so a shell may run it on another thread. It
  /// returns what the studio is then to do with its result.
  struct Task {
    std::function<std::function<void()>()> run;
    bool may_be_cancelled = false;  ///< It is of no use once `revision` has changed.
  };

  /// `left_over` is what `unsaved` last gave in an earlier run. The user is offered it.
  explicit Studio(Workbench bench, Bytes left_over = {});

  /// Does what `request["do"]` says. Throws Error, and then changes nothing.
  void act(const Json& request);
  /// Takes a file to try. Throws Error.
  void drop(const std::string& name, Bytes bytes);
  /// Looks at the files again.
  void follow_disk();

  /// The next slice of rendering. The last one must have been finished or cancelled.
  std::optional<Task> next_rendering();
  /// The build that a save has asked for.
  std::optional<Task> next_build();
  /// Runs one task of either kind. False if there was none.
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
  // How far the work on a revision has come. The last is a look at whether its files have changed.
  enum class Stage { kQuick, kFinal, kSurveyed, kChecked };

  struct Shown {
    std::int64_t revision = 0;
    Stage stage = Stage::kChecked;
    Sides sides;
    int main = 0;  // The side that shows the draft as it is set.
    std::string trouble;
  };

  std::string change(const Json& request);
  Json describe_sides() const;
  // What was said of the last action and the last build holds only for the files of that time.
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
  std::string revision_text_;  // The text of all that `revision_` stands for.
  std::int64_t revision_ = 0;
  Shown shown_;
  std::shared_ptr<const RenderedDraft> saved_side_;  // Null until a split needs it.
  Json palette_, colormap_, folders_, survey_;
  Usage usage_;
  std::optional<Answers> pending_build_;  // Of a save whose build has not begun.
  bool is_building_ = false;
  Json build_;  // What came of the last build.
};

}  // namespace palkiln
