#include "palkiln/base/pages.h"

#include <cstdlib>
#include <cstring>
#include <new>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace palkiln {

Pages::Pages(std::size_t bytes, [[maybe_unused]] Contents contents) : bytes_(bytes) {
#ifdef _WIN32
  memory_ = ::VirtualAlloc(nullptr, bytes, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
  if (memory_ == nullptr) throw std::bad_alloc();
#elif defined(__wasm__)
  constexpr std::size_t kPage = 4096;
  if (::posix_memalign(&memory_, kPage, bytes) != 0) throw std::bad_alloc();
  if (contents == Contents::kZeros) std::memset(memory_, 0, bytes_);
#else
  memory_ = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory_ == MAP_FAILED) throw std::bad_alloc();
#endif
}

Pages::~Pages() {
#ifdef _WIN32
  ::VirtualFree(memory_, 0, MEM_RELEASE);
#elif defined(__wasm__)
  std::free(memory_);
#else
  ::munmap(memory_, bytes_);
#endif
}

void prefault([[maybe_unused]] std::span<std::uint8_t> memory) {
#if defined(MADV_POPULATE_WRITE) && !defined(__wasm__)
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  const std::size_t skip = -reinterpret_cast<std::uintptr_t>(memory.data()) % page;
  if (memory.size() > skip)
    ::madvise(&memory[skip], (memory.size() - skip) / page * page, MADV_POPULATE_WRITE);
#endif
}

}  // namespace palkiln
