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

// Removes the first character of UTF-8 from `text`, and returns it.
std::string_view take_character(std::string_view& text) {
  std::size_t length = std::min<std::size_t>(1, text.size());
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

// Removes what stands for one character from `pattern`, and tells whether that is `character`.
bool take_match(std::string_view& pattern, std::string_view character) {
  const std::size_t first = pattern.starts_with("[!") || pattern.starts_with("[^") ? 2 : 1;
  const std::size_t end =
      pattern.starts_with('[') ? pattern.find(']', first + 1) : std::string_view::npos;
  if (end == std::string_view::npos) {
    const std::string_view wanted = take_character(pattern);
    return wanted == "?" || wanted == character;
  }
  std::string_view set = pattern.substr(first, end - first);
  pattern.remove_prefix(end + 1);
  bool is_in_set = false;
  while (!set.empty()) {
    const std::string_view low = take_character(set);
    const bool is_range = set.size() > 1 && set[0] == '-';
    if (is_range) set.remove_prefix(1);
    const std::string_view high = is_range ? take_character(set) : low;
    is_in_set = is_in_set || (character >= low && character <= high);
  }
  return is_in_set == (first == 1);
}

// Backslashes are special only before a quote.
std::string quote_for_windows(std::string_view word) {
  std::string quoted = "\"";
  const auto double_backslashes = [&] {
    quoted.append(quoted.size() - 1 - quoted.find_last_not_of('\\'), '\\');
  };
  for (const char c : word) {
    if (c == '"') double_backslashes();
    quoted.append(c == '"' ? 2 : 1, c);
  }
  double_backslashes();
  return quoted + '"';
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

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Removes the number that `text` starts with, and returns it without its leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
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

std::string shell_word(std::string_view word, Shell shell) {
  const auto is_plain = [shell](char c) {
    if (shell == Shell::kWindows && (c == ',' || c == '\\'))
      return c != ',';  // PowerShell's lists.
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '+' && c <= ':') || c == '_' ||
           c == '=';
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  if (shell == Shell::kWindows) return quote_for_windows(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string shell_line(std::span<const std::string> words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(),
                         [](const std::string& word) { return shell_word(word); });
  return join(quoted, " ");
}

std::string to_base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

bool natural_less(std::string_view a, std::string_view b) {
  std::string_view left = a;
  std::string_view right = b;
  while (!left.empty() && !right.empty()) {
    if (is_digit(left[0]) && is_digit(right[0])) {
      const std::string_view m = take_number(left);
      const std::string_view n = take_number(right);
      if (m != n) return m.size() != n.size() ? m.size() < n.size() : m < n;
    } else if (left[0] != right[0]) {
      return left < right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? a < b : left.empty();
}

bool matches_wildcard(std::string_view pattern, std::string_view name) {
  if (name.starts_with('.') && !pattern.starts_with('.')) return false;
  // After a mismatch, the last star takes one more character.
  std::optional<std::pair<std::string_view, std::string_view>> after_star;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = {pattern, name};
    } else if (!take_match(pattern, take_character(name))) {
      if (!after_star) return false;
      take_character(after_star->second);
      std::tie(pattern, name) = *after_star;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace palkiln
