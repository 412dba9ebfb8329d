#include "command.h"
#include "palkiln/jobs/palette/palette_check_job.h"
#include "palkiln/jobs/palette/palette_diff_job.h"
#include "palkiln/jobs/palette/palette_edit_job.h"
#include "palkiln/jobs/palette/palette_fit_job.h"
#include "palkiln/jobs/palette/palette_jobs.h"
#include "palkiln/jobs/palette/palette_remap_job.h"
#include "palkiln/jobs/palette/palette_tune_job.h"
#include "palkiln/platform/terminal.h"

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
  family.subcommands.push_back(job_command<PaletteCheckJob>(
      "check", "Find wasted entries, ramps, and colours that shade badly",
      {"palkiln palette check game.pal", "palkiln palette check -p desert renders"}));
  family.subcommands.push_back(
      job_command<PaletteDiffJob>("diff", "Say what an edit did to a palette and its colormap",
                                  {"palkiln palette diff old.pal game.pal -o diff.png"}));
  family.subcommands.push_back(job_command<PaletteEditJob>(
      "edit", "Change colours and move entries, from a script",
      {"palkiln palette edit game.pal --set 40=c08050 --move 16-31:64 -o edited.pal"}));
  family.subcommands.push_back(job_command<PaletteTuneJob>(
      "tune", "Give spare entries the colours that the colormap lacks most",
      {"palkiln palette tune -p game.pal -o tuned.pal",
       "palkiln palette tune renders -p game.pal --spare unused -o tuned.pal"}));
  family.subcommands.push_back(job_command<PaletteFitJob>(
      "fit", "Make a palette from pictures",
      {"palkiln palette fit renders -o fitted.pal",
       "palkiln palette fit renders -p desert --keep 0-31 -o fitted.gpl"}));
  family.subcommands.push_back(job_command<PaletteRemapJob>(
      "remap", "Carry indexed pictures to an edited palette",
      {"palkiln palette remap wall.tex --from old.pal -p game.pal -o remapped"}));
  family.subcommands.push_back(job_command<PaletteLutJob>(
      "lut", "Write a look-up table with which other programs preview the palette",
      {"palkiln palette lut -p desert -o desert.cube"}));
  return family;
}

}  // namespace palkiln
