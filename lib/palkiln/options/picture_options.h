#pragma once

#include "palkiln/options/convert_options.h"
#include "palkiln/options/options.h"

namespace palkiln {

/// Leaves out `--metric`, which a job may also apply to a colormap, and `--mips`.
void add_convert_options(OptionList& list, ConvertOptions& options);

/// The names of those options, between spaces.
const std::string& convert_option_names();

/// The options that say how a file is read.
void add_read_options(OptionList& list, ReadOptions& options);

/// The options that change a picture's colours or size before it is matched.
void add_adjustment_options(OptionList& list, BakeOptions& bake);

void add_keep_indices_option(OptionList& list, bool& keep_indices);

/// `--mips N|all`.
void add_mips_option(OptionList& list, std::optional<int>& mips);

}  // namespace palkiln
