#pragma once

#include <memory>

#include "palkiln/base/path.h"

namespace palkiln {

/// A lock, which lasts as long as a copy of it does, and ends with its process.
using FileLock = std::shared_ptr<void>;

/// Waits until no other process has `path` locked. Makes the file and its folders if need be, and
/// throws Error if it cannot.
FileLock lock_file(const Path& path);

}  // namespace palkiln
