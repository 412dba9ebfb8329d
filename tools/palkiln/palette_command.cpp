#include "command.h"
#include "palkiln/base/system.h"
#include "palkiln/pipeline/palette_jobs.h"

namespace palkiln {

Command palette_command() {
  Command family{
      .name = "palette",
      .summary = "Look at palettes, and work on them",
      .examples = {"palkiln palette show desert", "palkiln palette convert game.gpl -o game.pal"}};
  family.subcommands.push_back(
      job_command("show", "Draw the swatches",
                  {"palkiln palette show desert", "palkiln palette show game.pal -o swatches.png"},
                  PaletteShowJob{.in_color = wants_color(stdout)}));
  family.subcommands.push_back(job_command<PaletteConvertJob>(
      "convert", "Write a palette in another format",
      {"palkiln palette convert game.aseprite -o game.pal",
       "palkiln palette convert desert -o desert.pal --format jasc"}));
  return family;
}

}  // namespace palkiln
