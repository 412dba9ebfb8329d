#include "command.h"
#include "palkiln/jobs/inspect/inspect_job.h"

namespace palkiln {

Command inspect_command() {
  return job_command<InspectJob>(
      "inspect", "Say what is in a picture, texture, palette or colormap",
      {"palkiln inspect game.pal", "palkiln inspect out/wall.tex out/colormap.bin -p game.pal"});
}

}  // namespace palkiln
