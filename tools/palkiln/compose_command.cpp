#include "command.h"
#include "palkiln/jobs/compose_job.h"

namespace palkiln {

Command compose_command() {
  return job_command<ComposeJob>(
      "compose", "Assemble textures from drawn parts, as recipes say",
      {"palkiln compose recipes/sandstone.toml -p desert --sheet out/sandstone.png",
       "palkiln compose recipes/*.toml -p desert --fullbright 152-155 -o out/walls"});
}

}  // namespace palkiln
