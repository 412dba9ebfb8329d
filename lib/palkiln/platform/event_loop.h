// For the sources of this folder alone.
#pragma once

#include <uv.h>

#include "palkiln/values.h"

namespace palkiln {

/// libuv's loop. Declare it after the handles that run on it, as it closes them when it ends.
class EventLoop {
 public:
  EventLoop() {
    if (const int status = uv_loop_init(&loop_); status < 0)
      throw Error("cannot wait for events: {}", uv_strerror(status));
  }
  EventLoop(const EventLoop&) = delete;

  ~EventLoop() {
    const auto close = [](uv_handle_t* handle, void*) {
      if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
    };
    uv_walk(&loop_, close, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  uv_loop_t* get() { return &loop_; }

 private:
  uv_loop_t loop_{};
};

}  // namespace palkiln
