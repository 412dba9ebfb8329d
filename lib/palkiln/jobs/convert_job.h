#pragma once

#include "palkiln/jobs/batch.h"

namespace palkiln {

/// Pictures to indexed textures, and back.
struct ConvertJob {
  BatchOptions batch;
  PaletteOptions palette;
  ConvertOptions convert;
  Path input_palette;  ///< For inputs of indices alone, if they were made with another palette.
};

OptionList options_of(ConvertJob& job);
Plan plan(const ConvertJob& job, const PlanContext& context);

}  // namespace palkiln
