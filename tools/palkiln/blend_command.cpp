#include "command.h"
#include "palkiln/jobs/blend_job.h"

namespace palkiln {

Command blend_command() {
  return job_command<BlendJob>(
      "blend", "Make the table with which an engine draws one colour through another",
      {"palkiln blend -p desert --opacity 0.5 -o out/blend.bin",
       "palkiln blend -p game.pal --engine heretic -o TINTTAB.lmp"});
}

}  // namespace palkiln
