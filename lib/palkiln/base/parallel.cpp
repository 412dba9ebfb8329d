#include "palkiln/base/parallel.h"

#include <algorithm>
#include <utility>

#include "palkiln/core.h"

namespace palkiln {
namespace {

ParallelLoop parallel_loop = nullptr;
thread_local const std::atomic<bool>* unwanted = nullptr;

struct Restore {
  const std::atomic<bool>* flag;
  ~Restore() { unwanted = flag; }
};

void run_loop(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count > 1 && parallel_loop != nullptr) return parallel_loop(count, work);
  for (std::size_t i = 0; i < count; ++i) work(i);
}

}  // namespace

void set_parallel_loop(ParallelLoop loop) { parallel_loop = loop; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  const std::atomic<bool>* const flag = std::exchange(unwanted, nullptr);
  if (flag == nullptr) return run_loop(count, work);
  // A call of `work` that has begun always finishes, and so do the loops inside it.
  std::atomic<bool> is_cut_short = false;
  const Restore restore{flag};
  run_loop(count, [&](std::size_t i) {
    if (*flag) is_cut_short = true;
    if (!is_cut_short) work(i);
  });
  if (is_cut_short) throw Cancelled();
}

void run_cancellably(const std::atomic<bool>& is_unwanted, const std::function<void()>& work) {
  const Restore restore{std::exchange(unwanted, &is_unwanted)};
  work();
}

void parallel_rows(int width, int height, const std::function<void(int)>& work) {
  constexpr int kBandPixels = 1 << 16;
  const int rows = std::max(1, kBandPixels / std::max(1, width));
  parallel_for((height + rows - 1) / rows, [&](std::size_t band) {
    const int first = static_cast<int>(band) * rows;
    for (int y = first; y < std::min(first + rows, height); ++y) work(y);
  });
}

}  // namespace palkiln
