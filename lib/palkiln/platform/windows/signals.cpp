#include "palkiln/platform/signals.h"

#include <atomic>

#include <windows.h>

namespace palkiln {
namespace {

std::atomic<int> delays;
std::atomic<bool> is_interrupted;
// How many delays this thread holds. A thread that has begun writing may finish its files.
thread_local int own_delays = 0;

// Windows calls this on a thread of its own, and ends the process when it returns.
BOOL WINAPI on_interrupt(DWORD /*event*/) {
  is_interrupted = true;
  while (delays != 0) ::Sleep(1);
  return FALSE;
}

}  // namespace

void install_signal_handlers() { ::SetConsoleCtrlHandler(on_interrupt, TRUE); }

InterruptDelay::InterruptDelay() {
  ++delays;
  if (own_delays++ > 0 || !is_interrupted) return;
  --delays;  // Too late to begin a file.
  ::Sleep(INFINITE);
}

InterruptDelay::~InterruptDelay() {
  --own_delays;
  --delays;
}

}  // namespace palkiln
