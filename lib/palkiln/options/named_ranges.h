#pragma once

#include <string>
#include <string_view>

#include "palkiln/palette/range_names.h"

namespace palkiln {

/// Reads "NAME=RANGES", where RANGES may use the `known` names. Throws UsageError.
NamedRange parse_named_range(std::string_view text, const NamedRanges& known);

/// `text`, a list of ranges between commas and colons, with numbers in place of its names. Throws
/// UsageError at a name that is not known.
std::string expand_names(std::string_view text, const NamedRanges& known);

/// The entries as one part of such a list: "7+224-255".
std::string as_one_part(const IndexSet& entries);

/// All of them as one text, by which to tell that one has changed.
std::string spell_ranges(const NamedRanges& ranges);

}  // namespace palkiln
