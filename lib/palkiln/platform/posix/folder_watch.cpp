#include "palkiln/platform/folder_watch.h"

#include <poll.h>

#include "palkiln/platform/posix/descriptor.h"
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <array>

namespace palkiln {

using std::chrono::milliseconds;

struct FolderWatch::Events {
  // Waits for events and drops them. False if there were none.
  bool take(milliseconds patience) const {
    pollfd request{.fd = queue.number(), .events = POLLIN};
    std::array<char, 1 << 16> ignored;
    return ::poll(&request, 1, static_cast<int>(patience.count())) > 0 &&
           ::read(queue.number(), ignored.data(), ignored.size()) > 0;
  }

  Descriptor queue;
};

#ifdef __linux__

FolderWatch::FolderWatch() : events_(new Events{Descriptor(::inotify_init1(IN_CLOEXEC))}) {}

// Not IN_MODIFY: a file that is being written is of no use until it is closed.
void FolderWatch::add(const Path& folder) {
  ::inotify_add_watch(events_->queue.number(), folder.c_str(),
                      IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF);
}

#else

FolderWatch::FolderWatch() : events_(new Events{Descriptor(-1)}) {}
void FolderWatch::add(const Path& /*folder*/) {}

#endif

FolderWatch::~FolderWatch() = default;

void FolderWatch::wait(milliseconds longest) {
  constexpr milliseconds kQuiet{15};  // A save by rename is several events.
  constexpr milliseconds kLongestBurst{100};
  constexpr milliseconds kBlindInterval{150};
  if (!events_->take(events_->queue ? longest : kBlindInterval)) return;
  const auto deadline = std::chrono::steady_clock::now() + kLongestBurst;
  while (events_->take(kQuiet) && std::chrono::steady_clock::now() < deadline) {
  }
}

}  // namespace palkiln
