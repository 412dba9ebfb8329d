#pragma once

#include <cstddef>
#include <memory>

#include "palkiln/values.h"

namespace palkiln {

/// A claim on room for a picture's pixels, which lasts as long as a copy of it does.
using MemoryClaim = std::shared_ptr<void>;

/// Waits until the pictures that the whole process is working on leave room for one more, so that
/// memory does not grow with the number of cores. A picture too large for the limit waits until no
/// other has a claim. A thread must give up its claim before it makes another.
MemoryClaim claim_memory(Size picture);

}  // namespace palkiln
