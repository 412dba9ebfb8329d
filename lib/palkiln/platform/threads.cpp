#include "palkiln/platform/threads.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "palkiln/core.h"
#include "palkiln/platform/file_source.h"

namespace palkiln {
namespace {

// An arena of our own, since the default one never has more threads than there are cores.
struct Pool {
  explicit Pool(int threads)
      : limit(tbb::global_control::max_allowed_parallelism, threads), arena(threads) {}

  tbb::global_control limit;
  tbb::task_arena arena;
};

// Never destroyed: at exit, the globals of a TBB that is linked statically may be gone before it.
std::optional<Pool>& own_pool() {
  static auto* const pool = new std::optional<Pool>;
  return *pool;
}

// ThreadSanitizer cannot see how the system's TBB hands work over, and would report every loop. So
// under it each loop shares its work with one plain thread.
#ifdef PALKILN_THREAD_SANITIZER
constexpr bool kUsesPlainThreads = true;
#else
constexpr bool kUsesPlainThreads = false;
#endif

void share_with_a_thread(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    // Relaxed, or the counter would order the calls and hide their races.
    for (std::size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) work(i);
  };
  std::future<void> helper = std::async(std::launch::async, take_turns);
  take_turns();
  helper.get();
}

void run_on_pool(std::size_t count, const std::function<void(std::size_t)>& work) {
  // A shared counter hands out the items in order. TBB by itself would give each thread a distant
  // part of the range.
  std::atomic<std::size_t> next = 0;
  const auto take_turn = [&](std::size_t) { work(next.fetch_add(1, std::memory_order_relaxed)); };
  const auto loop = [&] {
    // Isolated, or a failure in an outer loop would cut this one short without its caller knowing.
    tbb::task_group_context own(tbb::task_group_context::isolated);
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(std::size_t{0}, count, take_turn, own); });
  };
  if (std::optional<Pool>& pool = own_pool()) {
    pool->arena.execute(loop);
  } else {
    loop();
  }
}

// Each call of `work` reads from the same FileSource as the loop's caller.
void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  const FileSource& files = present_files();
  (kUsesPlainThreads ? share_with_a_thread : run_on_pool)(count, [&](std::size_t i) {
    const ReadingFrom reading(files);
    work(i);
  });
}

}  // namespace

void set_thread_count(int count) {
  set_parallel_loop(count == 1 ? nullptr : run_in_parallel);
  own_pool().reset();
  if (count > 1) own_pool().emplace(count);
}

}  // namespace palkiln
