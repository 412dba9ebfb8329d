#pragma once

#include "command.h"

namespace palkiln {

/// Fills the options of the subcommand that the arguments name, and returns it. Returns null after
/// answering `--help` or `--version`. Throws UsageError.
const Command* parse_command_line(const Command& program, const OptionList& general, int argc,
                                  char** argv);

}  // namespace palkiln
