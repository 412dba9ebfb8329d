#include "command.h"
#include "palkiln/project/init_job.h"

namespace palkiln {

Command init_command() {
  return job_command<InitJob>("init", "Start a project: write palkiln.toml",
                              {"palkiln init", "palkiln init assets -p game.pal"});
}

}  // namespace palkiln
