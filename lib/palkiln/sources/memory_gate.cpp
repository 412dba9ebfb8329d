#include "palkiln/sources/memory_gate.h"

#include <condition_variable>
#include <mutex>

namespace palkiln {
namespace {

constexpr std::size_t kRoom = std::size_t{64} << 20;  // Pixels: two 8K pictures.

std::mutex mutex;
std::condition_variable freed;
std::size_t in_use = 0;

class Claim {
 public:
  explicit Claim(std::size_t pixels) : pixels_(pixels) {
    std::unique_lock lock(mutex);
    freed.wait(lock, [&] { return in_use == 0 || in_use + pixels <= kRoom; });
    in_use += pixels;
  }
  Claim(const Claim&) = delete;

  ~Claim() {
    const std::scoped_lock lock(mutex);
    in_use -= pixels_;
    freed.notify_all();
  }

 private:
  std::size_t pixels_;
};

}  // namespace

MemoryClaim claim_memory(Size picture) { return std::make_shared<Claim>(picture.area()); }

}  // namespace palkiln
