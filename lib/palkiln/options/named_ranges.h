#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "palkiln/palette/range_names.h"

namespace palkiln {

/// The names that may stand where indices do.
struct RangeNames {
  NamedRanges defined;  ///< By the user. They overrule the palette's.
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

/// `text`, such a list, with `replace(word)` for each name or run of numbers.
std::string replace_ranges(std::string_view text,
                           const std::function<std::string(std::string_view)>& replace);

/// The entries as one part of such a list: "7+224-255".
std::string as_one_part(const IndexSet& entries);

/// All of them as one text, by which to tell that one has changed.
std::string spell_ranges(const NamedRanges& ranges);

}  // namespace palkiln
