#pragma once

#include <chrono>
#include <memory>

#include "palkiln/base/path.h"

namespace palkiln {

/// Wakes a thread when files are saved, moved or removed in some folders. Where the system cannot
/// report changes, the thread wakes at short intervals instead.
class FolderWatch {
 public:
  FolderWatch();
  ~FolderWatch();

  /// Watches the files in `folder`, but not the folders inside it. Adding one twice does no harm.
  void add(const Path& folder);

  /// Returns once a change has come since the last call and the burst of events has ended, or after
  /// `longest`.
  void wait(std::chrono::milliseconds longest);

 private:
  struct Events;
  std::unique_ptr<Events> events_;
};

}  // namespace palkiln
