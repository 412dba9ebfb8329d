#include "palkiln/options/named_ranges.h"

#include <algorithm>

#include "palkiln/base/text.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// The words that stand where ranges do, and mean something else.
constexpr std::string_view kReserved = "none unused";

bool is_name(std::string_view word) {
  const auto is_letter = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
  };
  return !word.empty() && is_letter(word[0]) && !has_word(kReserved, word) &&
         word.find_first_of(",:+=") == std::string_view::npos;
}

const IndexSet& entries_named(std::string_view name, const NamedRanges& known) {
  std::vector<std::string> names;
  for (auto range = known.rbegin(); range != known.rend(); ++range) {
    if (range->name == name) return range->entries;
    names.push_back(range->name);
  }
  if (!names.empty())
    throw UsageError("no range is named \"{}\"; the nearest is \"{}\"", name,
                     nearest_word(name, names));
  throw UsageError(
      "expected indices from 0 to 255, as in 7,224-255, or a name from --range or, under build, "
      "[ranges]; found \"{}\"",
      name);
}

}  // namespace

NamedRange parse_named_range(std::string_view text, const NamedRanges& known) {
  const std::size_t equals = text.find('=');
  const std::string_view name = trimmed(text.substr(0, equals));
  if (equals == std::string_view::npos || !is_name(name)) {
    throw UsageError(
        "found \"{}\"; expected NAME=RANGES, as glow=224-254, with a name that starts with a "
        "letter and is not \"none\" or \"unused\"",
        text);
  }
  const IndexSet entries = IndexSet::parse(expand_names(text.substr(equals + 1), known));
  if (entries.empty()) throw UsageError("the range \"{}\" has no entries", name);
  return {std::string(name), entries};
}

std::string expand_names(std::string_view text, const NamedRanges& known) {
  std::string expanded;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(",:+"));
    expanded += is_name(trimmed(word)) ? as_one_part(entries_named(trimmed(word), known))
                                       : std::string(word);
    expanded += text.substr(word.size(), 1);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return expanded;
}

std::string as_one_part(const IndexSet& entries) {
  std::string text = entries.to_string();
  std::ranges::replace(text, ',', '+');
  return text;
}

std::string spell_ranges(const NamedRanges& ranges) {
  std::string text;
  for (const NamedRange& range : ranges) text += range.name + '=' + range.entries.to_string() + ' ';
  return text;
}

}  // namespace palkiln
