#include <algorithm>

#include "palkiln/base/text.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/values.h"

namespace palkiln {

namespace {

IndexSet parse_run(std::string_view text) {
  const std::size_t dash = text.find('-');
  const auto first = to_int(trimmed(text.substr(0, dash)));
  const auto last = dash == std::string_view::npos ? first : to_int(trimmed(text.substr(dash + 1)));
  if (!first || !last || *first > *last || *last > 255) {
    throw UsageError("expected indices from 0 to 255, as in 7,224-255; found \"{}\"", text);
  }
  return IndexSet::range(*first, *last);
}

}  // namespace

IndexSet IndexSet::range(int first, int last) {
  IndexSet set;
  first = std::max(first, 0);
  last = std::min(last, 255);
  if (first <= last) set.bits_ = set.bits_.set() >> (255 - (last - first)) << first;
  return set;
}

IndexSet IndexSet::parse(std::string_view text) {
  IndexSet set;
  for (const IndexSet& part : parse_ranges(text)) set = set | part;
  return set;
}

std::vector<std::uint8_t> IndexSet::indices() const {
  std::vector<std::uint8_t> result;
  result.reserve(size());
  for (int index = 0; index < 256; ++index) {
    if (bits_[index]) result.push_back(index);
  }
  return result;
}

std::string IndexSet::to_string() const {
  std::vector<std::string> parts;
  for (int last = 0; last < 256; ++last) {
    if (!bits_[last]) continue;
    const int first = last;
    while (last < 255 && bits_[last + 1]) ++last;
    parts.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return join(parts, ",");
}

std::vector<IndexSet> parse_ranges(std::string_view text) {
  std::vector<IndexSet> ranges;
  if (trimmed(text) == "none") return ranges;
  for (const std::string_view part : split(text, ",")) {
    IndexSet& joined = ranges.emplace_back();
    for (const std::string_view run : split(part, "+")) joined = joined | parse_run(run);
  }
  return ranges;
}

}  // namespace palkiln
