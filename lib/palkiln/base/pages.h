#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace palkiln {

/// Memory straight from the system. It starts on a page, and costs nothing until it is touched.
class Pages {
 public:
  /// WebAssembly has no system to hand out zeros, so there they cost time.
  enum class Contents { kZeros, kAnything };

  /// Throws std::bad_alloc.
  explicit Pages(std::size_t bytes, Contents contents = Contents::kZeros);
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
