#include "command.h"
#include "palkiln/jobs/preview/preview_job.h"

namespace palkiln {

Command preview_command() {
  return job_command<PreviewJob>("preview", "Show a palette, textures and sprites in a raycaster",
                                 {"palkiln preview -p desert --split -o view.png",
                                  "palkiln preview -p desert --walls textures --sprites "
                                  "renders/walk --frames 60 -o walk.png"});
}

}  // namespace palkiln
