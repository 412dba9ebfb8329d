#pragma once

#include "command.h"

namespace palkiln {

/// Fills the options of the command that the arguments name, runs it, and reports any error.
/// Returns the exit status.
int run_program(const Command& program, int argc, char** argv);

}  // namespace palkiln
