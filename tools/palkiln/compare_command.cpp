#include "command.h"
#include "palkiln/jobs/compare/compare_job.h"

namespace palkiln {

Command compare_command() {
  return job_command<CompareJob>(
      "compare", "Show Euclidean beside Oklab, for pictures or for the colormap alone",
      {"palkiln compare renders/cat.png -p desert -o sheet.png",
       "palkiln compare renders/walk -p desert --against game.pal -o report.html",
       "palkiln compare -p game.pal -o colormaps.png"});
}

}  // namespace palkiln
