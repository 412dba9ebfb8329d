#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "console.h"
#include "palkiln/pipeline/options.h"

namespace palkiln {

/// A subcommand, or a family of them.
struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  OptionList options;
  std::function<int(Console&)> run;  ///< Returns the exit status.
  std::vector<Command> subcommands;
};

/// The subcommand that fills a Job, plans it and runs the plan.
template <class Job>
Command job_command(std::string name, std::string summary, std::vector<std::string> examples,
                    Job defaults = {}) {
  const auto job = std::make_shared<Job>(std::move(defaults));
  return {std::move(name), std::move(summary), std::move(examples), options_of(*job),
          [job](Console& console) { return console.run(plan(*job)); }};
}

Command convert_command();
Command colormap_command();
Command compare_command();
Command inspect_command();
Command palette_command();

}  // namespace palkiln
