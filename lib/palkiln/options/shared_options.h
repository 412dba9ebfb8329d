// The options that several jobs have in common.
#pragma once

#include <string>

#include "palkiln/core.h"
#include "palkiln/options/options.h"
#include "palkiln/options/palette_options.h"

namespace palkiln {

void add_column_major_option(OptionList& list, bool& column_major);
void add_tall_patches_option(OptionList& list, bool& tall_patches);

/// `-o` and `--format`, for a table of 256 columns.
void add_table_output(OptionList& list, Path& output, std::string& format);

/// `--map`, which overrules what an edit of the palette seems to have done.
void add_map_option(OptionList& list, std::vector<RampPair>& moves);

void add_metric_option(OptionList& list, Metric& metric);

/// The options that say how much light each row has, and of what colour.
void add_light_options(OptionList& list, ColormapOptions& options);

/// For the jobs that can write or draw a table of two phases.
void add_phases_option(OptionList& list, ColormapOptions& options);

/// The options that shape a colormap, except `--metric`, which a job may also apply to pictures, or
/// vary itself.
void add_colormap_options(OptionList& list, ColormapOptions& options);

void add_art_option(OptionList& list, std::vector<Path>& art);

/// The colormap options that say what colour each shade should be, without those that say how
/// entries are chosen for it.
void add_shade_target_options(OptionList& list, ColormapOptions& options, int least_shades);

/// Ramps between commas, which must not overlap.
Syntax<std::vector<IndexSet>> ramps_syntax();

}  // namespace palkiln
