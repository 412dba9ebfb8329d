#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/names.h"
#include "palkiln/base/path.h"
#include "palkiln/color/srgb.h"
#include "palkiln/values.h"

namespace palkiln {

// How values are written in flags and project keys.

/// Turns text into a value, and the value back into text that gives it again.
template <class Value>
struct Syntax {
  std::string value_name;  ///< What help calls the value, such as "WxH".
  std::function<Value(std::string_view)>
      parse;  ///< Throws a UsageError that says what it expected.
  std::function<std::string(const Value&)> spell;
  bool holds_ranges = false;  ///< The names of ranges are replaced before `parse` sees the text.
  /// A word, such as "auto", that is never taken for the name of a range.
  std::string_view keyword;
};

int parse_integer(std::string_view text, int least, int most);
double parse_number(std::string_view text, double least, double most);
Size parse_size(std::string_view text);

/// The position of `text` among `choices`, ignoring letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string> choices);

Syntax<int> integer_syntax(int least, int most);
Syntax<double> number_syntax(double least, double most);
Syntax<std::string> text_syntax(std::string value_name);
Syntax<Srgb8> color_syntax();
Syntax<Size> size_syntax();
Syntax<IndexSet> ranges_syntax();
Syntax<int> index_syntax();
Syntax<RampPair> ramp_pair_syntax();
/// OLD:NEW pairs between commas, as "4-6:11-13,20:none".
Syntax<std::vector<RampPair>> moves_syntax();
Syntax<Path> path_syntax(std::string value_name);

}  // namespace palkiln
