#pragma once

#include <chrono>

#include "palkiln/platform/files.h"
#include "palkiln/platform/posix/descriptor.h"

namespace palkiln {

/// Wakes a thread when files are saved, moved or removed in some folders. Where the system cannot
/// tell of that, it wakes often instead.
class FolderWatch {
 public:
  FolderWatch();

  /// Not the folders inside it. Adding one twice does no harm.
  void add(const Path& folder);

  /// Returns once something has happened since the last call and gone quiet, or after `longest`.
  void wait(std::chrono::milliseconds longest);

 private:
  bool take_events(std::chrono::milliseconds patience);

  Descriptor events_;
};

}  // namespace palkiln
