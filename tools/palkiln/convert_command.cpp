#include "command.h"
#include "palkiln/jobs/convert_job.h"

namespace palkiln {

Command convert_command() {
  return job_command<ConvertJob>(
      "convert", "Match pictures to the palette and write indexed textures, or turn those back",
      {"palkiln convert renders -p desert -o out/sprites",
       "palkiln convert 'renders/**/walk_*.png' -p game.pal -o out --format png",
       "palkiln convert wall.tex -p game.pal -o wall.png"});
}

}  // namespace palkiln
