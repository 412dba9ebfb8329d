#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "studio.h"
#include "views.h"

namespace palkiln {

/// Where a studio keeps the edits that are not saved yet.
Path unsaved_file_of(const Path& project_file);

/// All that the page can ask of a Studio, for the native shell and the browser's alike. It starts
/// no thread, but any number may share it. What it is asked may throw Error. The state is JSON,
/// with a "version" that counts its changes.
class SharedStudio {
 public:
  using StateListener = std::function<void(const std::string&)>;

  /// `on_change` hears each new state. It must not call back.
  explicit SharedStudio(Studio studio, StateListener on_change = {});

  /// Returns the new state. A save returns once it is built.
  std::string act(const Json& request);
  std::string drop(const std::string& name, Bytes bytes);
  /// The state, once its version is past `known`. It may also come back unchanged.
  std::string wait(std::int64_t known);
  /// See Views::draw.
  Bytes draw(const Json& request);
  /// Looks at the files again, and returns the draft.
  Draft follow_disk();
  /// Does the next slice of rendering, and returns false if there is none. With `waits`, it waits
  /// for one. Only one thread may call this.
  bool render_next(bool waits);

 private:
  std::string change(const std::function<void()>& work);
  void keep_unsaved();

  StateListener on_change_;
  std::mutex saving_, drawing_;
  Views views_;
  std::atomic<bool> is_outdated_ = false;  // What is being rendered.

  std::mutex mutex_;  // Guards all the rest.
  std::condition_variable changed_;
  Studio studio_;
  Bytes kept_;  // What is in the file of unsaved edits.
  std::string state_;
  std::int64_t version_ = 0, waits_ = 0;
};

}  // namespace palkiln
