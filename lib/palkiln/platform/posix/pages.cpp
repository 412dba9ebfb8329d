#include "palkiln/platform/pages.h"

#include <new>

#include <sys/mman.h>
#include <unistd.h>

namespace palkiln {

Pages::Pages(std::size_t bytes)
    : memory_(::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      bytes_(bytes) {
  if (memory_ == MAP_FAILED) throw std::bad_alloc();
}

Pages::~Pages() { ::munmap(memory_, bytes_); }

void prefault([[maybe_unused]] std::span<std::uint8_t> memory) {
#ifdef MADV_POPULATE_WRITE
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  const std::size_t skip = -reinterpret_cast<std::uintptr_t>(memory.data()) % page;
  if (memory.size() > skip)
    ::madvise(&memory[skip], (memory.size() - skip) / page * page, MADV_POPULATE_WRITE);
#endif
}

}  // namespace palkiln
