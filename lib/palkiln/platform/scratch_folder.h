#pragma once

#include "palkiln/base/path.h"

namespace palkiln {

/// A new folder among the system's temporary files. It goes, with all that is in it, when this
/// does.
class ScratchFolder {
 public:
  /// Throws Error.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace palkiln
