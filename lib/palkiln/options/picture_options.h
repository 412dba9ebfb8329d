#pragma once

#include "palkiln/options.h"
#include "palkiln/options/options.h"

namespace palkiln {

// Each of these binds some of the fields of ConvertOptions, for the jobs that use those.

/// Which picture of a file is read, and in what format.
void add_format_options(OptionList& list, ConvertOptions& options);

/// The options of `add_format_options`, and the picture's colour space and kind of alpha.
void add_read_options(OptionList& list, ConvertOptions& options);

/// What changes a picture's colours or size before it is matched.
void add_adjustment_options(OptionList& list, ConvertOptions& options);

/// Reading, adjusting, matching and retouching: all but `--metric`, `--trim` and `--mips`.
void add_matching_options(OptionList& list, ConvertOptions& options);

/// Every option that converts a picture, except `--mips` and the material options.
void add_convert_options(OptionList& list, ConvertOptions& options);

/// `--material` alone.
void add_material_option(OptionList& list, ConvertOptions& options);
/// `--material`, `--tones` and `--lines`.
void add_material_options(OptionList& list, ConvertOptions& options);

/// How an indexed picture follows an edit of its palette.
void add_following_options(OptionList& list, ConvertOptions& options);
void add_mips_option(OptionList& list, ConvertOptions& options);

Syntax<Origin> origin_syntax();

}  // namespace palkiln
