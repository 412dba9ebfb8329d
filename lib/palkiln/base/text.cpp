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

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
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

std::string nearest_word(std::string_view word, std::span<const std::string> words) {
  const auto remoteness = [&](const std::string& candidate) {
    const std::size_t distance = edit_distance(word, candidate);
    // A slip of the finger comes first, and then a part for the whole: "strength",
    // "dither-strength".
    const std::string_view core = word.substr(std::min(word.find_first_not_of('-'), word.size()));
    const bool is_part = core.size() > 2 && candidate.find(core) != std::string::npos;
    return std::pair(distance <= 1 ? 0 : is_part ? 1 : 2, distance);
  };
  return *std::ranges::min_element(words, {}, remoteness);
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
