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
  const auto is_dry = std::make_shared<bool>();
  job.options.begin_group("General");
  if (job.options.find("output") != nullptr)
    job.options.flag("dry-run", *is_dry, "Do all the work, but write nothing");
  return {std::move(name), std::move(summary), std::move(examples), std::move(job.options),
          [plan = job.plan, is_dry](Console& console) { return console.run(plan({}), *is_dry); }};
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
Command compose_command();
Command swap_command();
Command wad_command();
Command preview_command();
Command init_command();
Command build_command();

}  // namespace palkiln
