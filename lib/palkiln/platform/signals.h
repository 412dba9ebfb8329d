#pragma once

namespace palkiln {

/// For a program's `main`. Ctrl-C, SIGTERM and SIGHUP still end the process at once, except that
/// they wait for any InterruptDelay; a file size limit becomes a write error.
void install_signal_handlers();

/// Holds off Ctrl-C for the moment in which a temporary file exists.
class InterruptDelay {
 public:
  InterruptDelay();
  InterruptDelay(const InterruptDelay&) = delete;
  ~InterruptDelay();
};

}  // namespace palkiln
