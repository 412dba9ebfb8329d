#pragma once

#include "palkiln/platform/files.h"
#include "palkiln/platform/posix/descriptor.h"

namespace palkiln {

/// Keeps other processes that ask for the same file waiting. It ends with its process.
class FileLock {
 public:
  /// Makes the file and its folders if need be. Throws Error if it cannot.
  explicit FileLock(const Path& path);

 private:
  Descriptor file_;
};

}  // namespace palkiln
