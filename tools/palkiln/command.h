#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "console.h"
#include "palkiln/jobs/job_kinds.h"
#include "palkiln/options/options.h"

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
  BoundJob job = bind_job(std::move(defaults));
  return {std::move(name), std::move(summary), std::move(examples), std::move(job.options),
          [plan = job.plan](Console& console) { return console.run(plan({})); }};
}

/// `palkiln` itself, with all of these.
Command program_command();

Command convert_command();
Command colormap_command();
Command compare_command();
Command inspect_command();
Command palette_command();
Command atlas_command();
Command blend_command();
Command swap_command();
Command wad_command();
Command preview_command();
Command init_command();
Command build_command();

}  // namespace palkiln
