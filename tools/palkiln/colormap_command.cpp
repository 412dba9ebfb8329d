#include "command.h"
#include "palkiln/jobs/colormap_job.h"

namespace palkiln {

Command colormap_command() {
  return job_command<ColormapJob>("colormap",
                                  "Make the colormap with which an engine lights a pixel",
                                  {"palkiln colormap -p desert -o out/colormap.bin",
                                   "palkiln colormap -p game.pal --hue-shift 25 -o colormap.png"});
}

}  // namespace palkiln
