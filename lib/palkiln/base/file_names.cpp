#include "palkiln/base/file_names.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include <fmt/format.h>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

bool is_escape(std::string_view text) {
  return text.size() >= 3 && text[0] == '%' &&
         text.substr(1, 2).find_first_not_of("0123456789ABCDEF") == std::string_view::npos;
}

bool is_device_name(std::string_view name) {
  const std::string stem = to_upper(name.substr(0, name.find('.')));
  return has_word("CON PRN AUX NUL CONIN$ CONOUT$", stem) ||
         (stem.size() == 4 && has_word("COM LPT", stem.substr(0, 3)) && to_int(stem.substr(3)));
}

// Removes the first character of UTF-8 from `text`, and returns it.
std::string_view take_character(std::string_view& text) {
  std::size_t length = std::min<std::size_t>(1, text.size());
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

// Removes one literal, `?` or `[...]` from the front of `pattern`, and tells whether it matches
// `character`.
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

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Removes the number that `text` starts with, and returns it without its leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return digits;
}

}  // namespace

std::string escape_file_name(std::string_view text, std::string_view also) {
  constexpr std::string_view kForbidden = R"(<>:"/\|?*)";
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    const bool is_escaped =
        c < ' ' || c == 0x7f || kForbidden.find(text[i]) != std::string_view::npos ||
        also.find(text[i]) != std::string_view::npos || is_escape(text.substr(i)) ||
        (i == 0 && is_device_name(text)) || (i + 1 == text.size() && (c == '.' || c == ' '));
    name += is_escaped ? fmt::format("%{:02X}", c) : std::string(1, text[i]);
  }
  return name;
}

std::string unescape_file_name(std::string_view name) {
  std::string text;
  for (; !name.empty(); name.remove_prefix(is_escape(name) ? 3 : 1))
    text +=
        is_escape(name) ? static_cast<char>(to_int(name.substr(1, 2), 16).value_or(0)) : name[0];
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
