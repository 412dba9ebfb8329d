#include "command.h"
#include "palkiln/jobs/atlas/atlas_job.h"

namespace palkiln {

Command atlas_command() {
  return job_command<AtlasJob>(
      "atlas", "Pack sprites into pages, or textures into an array",
      {"palkiln atlas renders/walk -p desert --trim -o out/walk.json",
       "palkiln atlas textures -p desert --array --mips all --format ktx2 -o out/walls.json"});
}

}  // namespace palkiln
