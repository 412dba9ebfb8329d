#include "palkiln/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <sstream>
#include <tuple>

#include <fmt/format.h>

namespace palkiln {
namespace {

std::string change_case(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& c : result) {
    if (c >= from && c < from + 26) c = static_cast<char>(c - from + to);
  }
  return result;
}

// How many letters must be added, removed, changed or swapped with a neighbour to turn `a` into
// `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  // Distances from ever longer starts of `a` to each start of `b`: this row, and the two before.
  std::vector<std::size_t> row(b.size() + 1), last = row, before_last = row;
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), last[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

// Normalises a name for comparing: lower case, no leading dashes, and "-" for "_".
std::string plain_name(std::string_view name) {
  std::string plain = to_lower(name.substr(std::min(name.find_first_not_of('-'), name.size())));
  std::ranges::replace(plain, '_', '-');
  return plain;
}

}  // namespace

std::string to_lower(std::string_view text) { return change_case(text, 'A', 'a'); }
std::string to_upper(std::string_view text) { return change_case(text, 'a', 'A'); }

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) pieces.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

bool has_word(std::string_view words, std::string_view word) {
  return std::ranges::count(split(words, " "), word) != 0;
}

std::string join(std::span<const std::string> words, std::string_view separator) {
  std::string result;
  for (const std::string& word : words) {
    if (&word != words.data()) result += separator;
    result += word;
  }
  return result;
}

std::string join_some(std::vector<std::string> words) {
  constexpr std::size_t kMostNamed = 8;
  const std::size_t more = words.size() - std::min(words.size(), kMostNamed);
  words.resize(words.size() - more);
  return join(words, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string join_choices(std::span<const std::string> words) {
  if (words.size() < 2) return join(words, "");
  return join(words.first(words.size() - 1), ", ") + " or " + words.back();
}

Message flag_with_choices(std::string_view flag, std::span<const std::string> choices) {
  if (choices.empty()) return Flag(flag);
  return Flag(flag, choices[0]) += join_choices(choices).substr(choices[0].size());
}

std::optional<int> to_int(std::string_view text, int base) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value, base);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

// Not std::from_chars, which takes no doubles in the libc++ of most Macs.
std::optional<double> to_double(std::string_view text) {
  if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  std::istringstream in{std::string(text)};
  in.imbue(std::locale::classic());
  double value = 0;
  return in >> value && in.eof() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> words) {
  enum Likeness { kOneSlip, kPart, kFewSlips, kNone };
  const std::string typed = plain_name(word);
  const auto remoteness = [&](const std::string& candidate) {
    const std::string known = plain_name(candidate);
    const std::size_t slips = edit_distance(typed, known);
    // With more than one letter in three wrong, it is another word.
    const bool is_misspelt = 3 * slips <= std::max(typed.size(), known.size());
    // "strength" or "dith" for "dither-strength", and "dark-moss" for "moss".
    const bool is_part =
        (typed.size() > 2 && ('-' + known).find('-' + typed) != std::string::npos) ||
        ('-' + typed + '-').find('-' + known + '-') != std::string::npos;
    if (is_misspelt && slips <= 1) return std::pair(kOneSlip, slips);
    return std::pair(is_part ? kPart : is_misspelt ? kFewSlips : kNone, slips);
  };
  const auto best = std::ranges::min_element(words, {}, remoteness);
  if (best == words.end() || remoteness(*best).first == kNone) return std::nullopt;
  return *best;
}

std::string suggestion_for(std::string_view word, std::span<const std::string> words,
                           std::string_view quote) {
  constexpr std::size_t kFew = 20;
  if (const auto nearest = nearest_word(word, words))
    return fmt::format("; the nearest is {0}{1}{0}", quote, *nearest);
  std::vector<std::string> listed;
  for (const std::string& known : words) {
    std::string quoted = fmt::format("{0}{1}{0}", quote, known);
    if (std::ranges::count(listed, quoted) == 0) listed.push_back(std::move(quoted));
    if (listed.size() > kFew) return {};
  }
  return listed.empty() ? "" : "; expected " + join_choices(listed);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLength = 48;
  std::string result(text.substr(0, kLength));
  for (char& c : result) {
    if (c < ' ' || c > '~') c = c == '\t' ? ' ' : '?';
  }
  return text.size() > kLength ? result + "..." : result;
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return result;
}

}  // namespace palkiln
