#pragma once

#include <chrono>
#include <memory>

#include "palkiln/base/path.h"

namespace palkiln {

/// Wakes a thread when files are saved, moved or removed in some folders. Where the system cannot
/// tell of that, it wakes often instead.
class FolderWatch {
 public:
  FolderWatch();
  ~FolderWatch();

  /// Watches the files in `folder`, but not the folders inside it. Adding one twice does no harm.
  void add(const Path& folder);

  /// Returns once something has happened since the last call and gone quiet, or after `longest`.
  void wait(std::chrono::milliseconds longest);

 private:
  struct Events;
  std::unique_ptr<Events> events_;
};

}  // namespace palkiln
