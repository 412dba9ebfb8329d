#pragma once

#include <string>

#include "command.h"

namespace palkiln {

/// "-o, --output FILE".
std::string synopsis_of(const Option& option);

/// The option's help, with its choices and default.
std::string description_of(const Option& option);

/// "palkiln convert INPUT... -o OUT [OPTIONS]", for the command that `path` names.
std::string usage_of(const Command& command, const OptionList& options, const std::string& path);

/// What `--help` prints.
std::string help_text(const Command& command, const OptionList& options, const std::string& path,
                      const OptionList& general);

}  // namespace palkiln
