#include "command.h"
#include "palkiln/jobs/wad/wad_job.h"

namespace palkiln {

Command wad_command() {
  return job_command<WadJob>(
      "wad", "Build a WAD or PK3 for Doom, or a WAD for Quake, from folders of pictures",
      {"palkiln wad mod --iwad freedoom2.wad --trim -o mod.wad",
       "palkiln wad textures -p game.pal --engine quake -o textures.wad"});
}

}  // namespace palkiln
