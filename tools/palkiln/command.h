#pragma once

#include <functional>
#include <string>
#include <vector>

#include "console.h"
#include "palkiln/options/options.h"

namespace palkiln {

/// A command's options, and the work that they steer.
struct Action {
  OptionList options;
  std::function<int(Console&)> run;  ///< Returns the exit status. Empty for a family of commands.
  /// Gives the settings that the command inherits from a project. The `typed` settings override
  /// them.
  std::function<Settings(const Settings& typed)> inherit = [](const Settings&) {
    return Settings();
  };
};

/// A command, or a family of them.
struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  /// Only the command that is run has its options made, which keeps the start quick.
  std::function<Action()> bind = [] { return Action(); };
  std::vector<Command> subcommands;
};

/// `palkiln` itself: a command for each kind of job, `build` and `studio`.
Command program_command();

}  // namespace palkiln
