#include "palkiln/platform/signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

#include <unistd.h>

namespace palkiln {
namespace {

std::atomic<int> delays;
std::atomic<int> pending_signal;
// How many delays this thread holds. A thread that has begun writing may finish its files.
thread_local int own_delays = 0;

// Dying of the signal, rather than exiting, tells the shell to stop its script too.
void die_if_due() {
  const int signal = pending_signal;
  if (signal == 0 || delays != 0) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_signal(int signal) {
  pending_signal = signal;
  die_if_due();
}

}  // namespace

void install_signal_handlers() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

InterruptDelay::InterruptDelay() {
  ++delays;
  if (own_delays++ > 0 || pending_signal == 0) return;
  // Too late to begin a file: wait here for the last thread that is finishing one.
  --delays;
  die_if_due();
  for (;;) ::pause();
}

InterruptDelay::~InterruptDelay() {
  --own_delays;
  --delays;
  die_if_due();
}

}  // namespace palkiln
