#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>

namespace palkiln {

/// Calls `work(i)` for each i below `count`, on any thread, and waits for all. Calls begin in
/// rising order, so what neighbouring calls share, such as the frames of a file, is soon freed.
///
/// Calls may nest. A waiting thread helps only with its own loop, so `work` may hold a lock across
/// an inner loop. An exception cancels the calls not yet begun and reaches the caller. If `count`
/// is 1 the call runs on the caller's thread, so that a one-sprite run never starts the pool. Until
/// `set_parallel_loop` has been called, all calls run in order on the caller's thread.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(y)` for each row of a picture, in parallel. Rows go to threads in bands that are
/// large enough to repay the overhead.
void parallel_rows(int width, int height, const std::function<void(int)>& work);

/// Thrown by `parallel_for` once its work is no longer wanted. It does not derive from Error, so
/// that no handler mistakes it for the failure of one file.
struct Cancelled : std::exception {};

/// Runs `work`. Once `is_unwanted` is set, each `parallel_for` that it calls throws Cancelled.
void run_cancellably(const std::atomic<bool>& is_unwanted, const std::function<void()>& work);

}  // namespace palkiln
