#include "command.h"
#include "palkiln/jobs/swap_job.h"

namespace palkiln {

Command swap_command() {
  return job_command<SwapJob>(
      "swap", "Make the table with which an engine draws one ramp as another",
      {"palkiln swap -p desert --map 128-143:176-191 -o out/blue_team.bin"});
}

}  // namespace palkiln
