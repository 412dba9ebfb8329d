// The options that several jobs have in common.
#pragma once

#include "palkiln/colormap/colormap.h"
#include "palkiln/pipeline/options.h"
#include "palkiln/pipeline/palette_source.h"

namespace palkiln {

void add_palette_options(OptionList& list, PaletteOptions& options);
void add_metric_option(OptionList& list, Metric& metric);

/// Leaves out `--metric`, which a job may also apply to pictures, or vary itself.
void add_colormap_options(OptionList& list, ColormapOptions& options);

}  // namespace palkiln
