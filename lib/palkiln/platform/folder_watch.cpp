#include "palkiln/platform/folder_watch.h"

#include <map>

#include "palkiln/platform/descriptor.h"
#include "palkiln/platform/event_loop.h"
#include "palkiln/platform/files.h"

namespace palkiln {

using std::chrono::milliseconds;

struct FolderWatch::Events {
  // libuv lets go of a handle only on a later turn of its loop.
  struct Close {
    void operator()(uv_fs_event_t* watch) const {
      uv_close(reinterpret_cast<uv_handle_t*>(watch),
               [](uv_handle_t* closed) { delete reinterpret_cast<uv_fs_event_t*>(closed); });
    }
  };

  // Waits for events and drops them. False if there were none.
  bool take(milliseconds patience) {
    uv_update_time(loop.get());
    uv_timer_start(
        &timer, [](uv_timer_t* rung) { uv_stop(rung->loop); }, patience.count(), 0);
    uv_run(loop.get(), UV_RUN_DEFAULT);
    return std::exchange(has_heard, false);
  }

  uv_timer_t timer{};
  EventLoop loop;
  std::map<Path, std::unique_ptr<uv_fs_event_t, Close>> watches;
  bool has_heard = false;
  bool is_blind = false;  // Some folder cannot be watched.
};

FolderWatch::FolderWatch() : events_(std::make_unique<Events>()) {
  uv_timer_init(events_->loop.get(), &events_->timer);
}

FolderWatch::~FolderWatch() = default;

// Each call starts a new watch, since the folder may have been replaced by another of its name.
void FolderWatch::add(const Path& folder) {
  if (!is_folder(folder)) return;
  auto* watch = new uv_fs_event_t{};
  uv_fs_event_init(events_->loop.get(), watch);
  watch->data = events_.get();
  const auto hear = [](uv_fs_event_t* heard, const char* name, int, int) {
    if (name != nullptr && std::string_view(name).starts_with(".palkiln")) return;
    static_cast<Events*>(heard->data)->has_heard = true;
    uv_stop(heard->loop);
  };
  const Path whole = real_path(folder).make_preferred();
  if (uv_fs_event_start(watch, hear, system_name(whole).c_str(), 0) < 0) events_->is_blind = true;
  events_->watches[whole].reset(watch);
}

void FolderWatch::wait(milliseconds longest) {
  constexpr milliseconds kQuiet{15};  // A save is several events.
  constexpr milliseconds kLongestBurst{100};
  constexpr milliseconds kBlindInterval{150};
  if (!events_->take(events_->is_blind ? kBlindInterval : longest)) return;
  const auto deadline = std::chrono::steady_clock::now() + kLongestBurst;
  while (events_->take(kQuiet) && std::chrono::steady_clock::now() < deadline) {
  }
}

}  // namespace palkiln
