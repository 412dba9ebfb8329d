#include "palkiln/options/named_ranges.h"

#include <algorithm>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

IndexSet entries_named(std::string_view name, const RangeNames& known) {
  std::vector<std::string> names;
  const auto find_in = [&](const NamedRanges& ranges) -> std::optional<IndexSet> {
    for (auto range = ranges.rbegin(); range != ranges.rend(); ++range) {
      if (range->name == name) return range->entries;
    }
    for (const NamedRange& range : ranges) names.push_back(range.name);
    return std::nullopt;
  };
  std::optional<IndexSet> entries = find_in(known.defined);
  if (!entries && known.of_palette && !known.is_provisional) entries = find_in(known.of_palette());
  if (entries) return *entries;
  if (!names.empty())
    throw UnknownName("no range is named \"{}\"{}", name, suggestion_for(name, names));
  throw UnknownName(
      "expected indices from 0 to 255, as in 7,224-255, or a name from a palette of ramps, {} or "
      "[ranges]; found \"{}\"",
      Flag("--range"), name);
}

// The entries of the range `whole` that a subscript picks. `rest` is the text after "[", as "3]" or
// "2-5]".
IndexSet pick_entries(const IndexSet& whole, std::string_view name, std::string_view rest) {
  if (!rest.ends_with(']'))
    throw UsageError("found \"{0}[{1}\"; expected {0}[3] or {0}[2-5]", name, rest);
  const Bytes indices = whole.indices();
  IndexSet picked;
  for (const std::size_t position : IndexSet::parse(rest.substr(0, rest.size() - 1)).indices()) {
    if (position >= indices.size())
      throw UsageError("found \"{0}[{1}\", and the last entry of \"{0}\" is {0}[{2}]", name, rest,
                       indices.size() - 1);
    picked.insert(indices[position]);
  }
  return picked;
}

}  // namespace

NamedRange parse_named_range(std::string_view text, const RangeNames& known) {
  const std::size_t equals = text.find('=');
  const std::string_view name = trimmed(text.substr(0, equals));
  if (equals == std::string_view::npos || !is_range_name(name))
    throw UsageError("found \"{}\"; expected NAME=RANGES, as glow=224-254; {}", text,
                     kRangeNameRule);
  const IndexSet entries = IndexSet::parse(expand_names(text.substr(equals + 1), known));
  if (entries.empty()) throw UsageError("the range \"{}\" has no entries", name);
  return {std::string(name), entries};
}

std::string replace_ranges(std::string_view text,
                           const std::function<std::string(std::string_view)>& replace) {
  const std::string_view rest = text.substr(std::min(text.find('='), text.size()));
  text.remove_suffix(rest.size());
  std::string replaced;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(",:+")), word = trimmed(piece);
    const std::size_t start = piece.find(word);
    replaced += fmt::format("{}{}{}{}", piece.substr(0, start), word.empty() ? "" : replace(word),
                            piece.substr(start + word.size()), text.substr(piece.size(), 1));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return replaced.append(rest);
}

std::string expand_names(std::string_view text, const RangeNames& known) {
  return replace_ranges(text, [&](std::string_view word) {
    const std::size_t bracket = word.find('[');
    const std::string_view name = trimmed(word.substr(0, bracket));
    if (!is_range_name(name)) return std::string(word);
    const IndexSet whole = entries_named(name, known);
    return as_one_part(bracket == std::string_view::npos
                           ? whole
                           : pick_entries(whole, name, word.substr(bracket + 1)));
  });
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
