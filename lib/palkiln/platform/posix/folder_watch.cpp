#include "palkiln/platform/folder_watch.h"

#include <poll.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <array>

namespace palkiln {

using std::chrono::milliseconds;

#ifdef __linux__

FolderWatch::FolderWatch() : events_(::inotify_init1(IN_CLOEXEC)) {}

// Not IN_MODIFY: a file that is being written is of no use until it is closed.
void FolderWatch::add(const Path& folder) {
  ::inotify_add_watch(events_.number(), folder.c_str(),
                      IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF);
}

#else

FolderWatch::FolderWatch() : events_(-1) {}
void FolderWatch::add(const Path& /*folder*/) {}

#endif

bool FolderWatch::take_events(milliseconds patience) {
  pollfd request{.fd = events_.number(), .events = POLLIN};
  std::array<char, 1 << 16> ignored;
  return ::poll(&request, 1, static_cast<int>(patience.count())) > 0 &&
         ::read(events_.number(), ignored.data(), ignored.size()) > 0;
}

void FolderWatch::wait(milliseconds longest) {
  constexpr milliseconds kQuiet{15};  // A save by rename is several events.
  constexpr milliseconds kLongestBurst{100};
  constexpr milliseconds kBlindInterval{150};
  if (!take_events(events_ ? longest : kBlindInterval)) return;
  const auto deadline = std::chrono::steady_clock::now() + kLongestBurst;
  while (take_events(kQuiet) && std::chrono::steady_clock::now() < deadline) {
  }
}

}  // namespace palkiln
