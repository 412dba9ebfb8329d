// The options that several jobs have in common.
#pragma once

#include "palkiln/colormap/colormap.h"
#include "palkiln/pipeline/baker.h"
#include "palkiln/pipeline/options.h"
#include "palkiln/pipeline/palette_source.h"

namespace palkiln {

void add_palette_options(OptionList& list, PaletteOptions& options);
void add_metric_option(OptionList& list, Metric& metric);

// These leave out `--metric`, which a job may apply to both or vary itself.
void add_colormap_options(OptionList& list, ColormapOptions& options);
void add_bake_options(OptionList& list, BakeOptions& options);

}  // namespace palkiln
