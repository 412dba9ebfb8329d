#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace palkiln {

/// Zeroed memory straight from the system. It starts on a page, and costs nothing until it is
/// touched.
class Pages {
 public:
  /// Throws std::bad_alloc.
  explicit Pages(std::size_t bytes);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  template <class T>
  T* as() const {
    return static_cast<T*>(memory_);
  }

 private:
  void* memory_ = nullptr;
  std::size_t bytes_;
};

/// Has the system map all of `memory` now, where it can, which is quicker than a page fault at a
/// time. It changes no byte, so another thread may be writing there.
void prefault(std::span<std::uint8_t> memory);

}  // namespace palkiln
