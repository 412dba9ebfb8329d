#include "palkiln/platform/pages.h"

#include <new>

#include <windows.h>

namespace palkiln {

Pages::Pages(std::size_t bytes)
    : memory_(::VirtualAlloc(nullptr, bytes, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE)),
      bytes_(bytes) {
  if (memory_ == nullptr) throw std::bad_alloc();
}

Pages::~Pages() { ::VirtualFree(memory_, 0, MEM_RELEASE); }

void prefault(std::span<std::uint8_t> /*memory*/) {}

}  // namespace palkiln
