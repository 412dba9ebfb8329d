#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "palkiln/palette/range_names.h"

namespace palkiln {

/// The names that may stand where indices do.
struct RangeNames {
  NamedRanges defined;  ///< The user's names, which overrule the palette's.
  /// Gives the palette's names. It is called only when a name is not among `defined`.
  std::function<NamedRanges()> of_palette;
  /// The palette is not read yet, so a value with an unknown name is to be passed over.
  bool is_provisional = false;
};

struct UnknownName : UsageError {
  using UsageError::UsageError;
};

/// Reads "NAME=RANGES", where RANGES may use the `known` names. Throws UsageError.
NamedRange parse_named_range(std::string_view text, const RangeNames& known);

/// `text`, a list of ranges between commas and colons, with numbers in place of "stone",
/// "stone[3]" and "stone[2-5]". What follows any "=" is left alone. Throws UnknownName.
std::string expand_names(std::string_view text, const RangeNames& known);

/// `text`, a list of ranges as for `expand_names`, with `replace(word)` in place of each name or
/// run of numbers.
std::string replace_ranges(std::string_view text,
                           const std::function<std::string(std::string_view)>& replace);

/// The entries with "+" in place of commas, as "7+224-255", so that they stay one item in a list of
/// ranges.
std::string as_one_part(const IndexSet& entries);

/// Every name with its entries, as one text. A build compares it to tell that a range has changed.
std::string spell_ranges(const NamedRanges& ranges);

}  // namespace palkiln
