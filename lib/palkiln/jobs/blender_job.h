#pragma once

#include "palkiln/jobs/job_kinds.h"

namespace palkiln {

/// Renders .blend files as sprite frames, with the add-on that the library carries. Its options are
/// the add-on's.
BoundJob bind_blender_job();

}  // namespace palkiln
