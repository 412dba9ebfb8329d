#pragma once

#include "palkiln/jobs/batch.h"

namespace palkiln {

/// Pictures to indexed textures, and back.
struct ConvertJob {
  BatchOptions batch;
  PaletteOptions palette;
  ConvertOptions convert;
  Path input_palette;  ///< That of pictures which have indices and no colours, if it is another.
};

OptionList options_of(ConvertJob& job);
Plan plan(const ConvertJob& job, const PlanContext& context);

}  // namespace palkiln
