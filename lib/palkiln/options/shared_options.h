// The options that several jobs have in common.
#pragma once

#include <string>

#include "palkiln/colormap/colormap.h"
#include "palkiln/options/options.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

void add_palette_options(OptionList& list, PaletteOptions& options);
/// Those, less `--palette` itself.
void add_palette_rules(OptionList& list, PaletteOptions& options);

void add_column_major_option(OptionList& list, bool& column_major);
void add_tall_patches_option(OptionList& list, bool& tall_patches);

/// `-o` and `--format`, for a table of 256 columns.
void add_table_output(OptionList& list, Path& output, std::string& format);

void add_metric_option(OptionList& list, Metric& metric);
void add_fade_option(OptionList& list, Srgb8& fade);

/// Leaves out `--metric`, which a job may also apply to pictures, or vary itself.
void add_colormap_options(OptionList& list, ColormapOptions& options);

/// Those of them that say what the shades should be, and not how entries are chosen.
void add_shade_target_options(OptionList& list, ColormapOptions& options, int least_shades);

}  // namespace palkiln
