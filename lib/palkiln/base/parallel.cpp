#include "palkiln/base/parallel.h"

#include <algorithm>

#include "palkiln/core.h"

namespace palkiln {
namespace {

ParallelLoop parallel_loop = nullptr;

}  // namespace

void set_parallel_loop(ParallelLoop loop) { parallel_loop = loop; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count > 1 && parallel_loop != nullptr) return parallel_loop(count, work);
  for (std::size_t i = 0; i < count; ++i) work(i);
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
