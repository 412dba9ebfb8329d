#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "studio.h"
#include "views.h"

namespace palkiln {

/// Where a studio keeps the edits that are not saved yet.
Path unsaved_file_of(const Path& project_file);

/// A Studio behind a mutex, with all that the page can ask of it, for the native shell and the
/// browser's alike. It starts no thread, but any number of threads may share it. A request may
/// throw Error. The state is JSON, with a "version" that counts its changes.
class SharedStudio {
 public:
  using StateListener = std::function<void(const std::string&)>;

  /// `on_change` is called with each new state. It runs under the mutex, so it must not call this
  /// object.
  explicit SharedStudio(Studio studio, StateListener on_change = {});

  /// Does an action, and returns the new state. A save returns only when its build is done.
  std::string act(const Json& request);
  std::string drop(const std::string& name, Bytes bytes);
  /// Waits until the state's version differs from `known`, and returns the state. After a few
  /// minutes, or once several newer calls are waiting, it returns the state unchanged.
  std::string wait(std::int64_t known);
  /// See Views::draw.
  Bytes draw(const Json& request);
  /// Looks at the files again, and returns the draft.
  Draft follow_disk();
  /// Runs the next rendering task, and returns false if there is none. With `waits`, it blocks
  /// until there is a task. Only one thread may call this.
  bool render_next(bool waits);

 private:
  std::string change(const std::function<void()>& work);
  void keep_unsaved();

  StateListener on_change_;
  std::mutex saving_, drawing_;
  Views views_;
  // Set when a newer revision replaces the one being rendered, to cancel that rendering.
  std::atomic<bool> is_outdated_ = false;

  std::mutex mutex_;  // Guards all the rest.
  std::condition_variable changed_;
  Studio studio_;
  Bytes kept_;  // What is in the file of unsaved edits.
  std::string state_;
  std::int64_t version_ = 0, waits_ = 0;
};

}  // namespace palkiln
