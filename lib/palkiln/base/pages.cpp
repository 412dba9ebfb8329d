#include "palkiln/base/pages.h"

#include <new>

#include <sys/mman.h>

namespace palkiln {

Pages::Pages(std::size_t bytes)
    : memory_(::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      bytes_(bytes) {
  if (memory_ == MAP_FAILED) throw std::bad_alloc();
}

Pages::~Pages() { ::munmap(memory_, bytes_); }

}  // namespace palkiln
