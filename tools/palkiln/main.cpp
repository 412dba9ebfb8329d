#include "command_line.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/signals.h"

int main(int argc, char** argv) {
  palkiln::install_signal_handlers();
  palkiln::reuse_freed_memory();
  return palkiln::run_program(palkiln::program_command(), argc, argv);
}
