#include "palkiln/base/flags.h"

#include <algorithm>

namespace palkiln {

std::string respell_flags(
    std::string_view text,
    const std::function<Respelling(std::string_view, std::string_view)>& spell) {
  // A word ends before its punctuation.
  const auto first_word = [](std::string_view rest) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    return word.substr(0, word.find_last_not_of(",;:.)") + 1);
  };
  std::string result;
  bool is_quoted = false;
  while (!text.empty()) {
    std::string_view word = first_word(text);
    if (word.ends_with("'s")) word.remove_suffix(2);
    const std::string_view name = word == "-p"             ? "palette"
                                  : word == "-o"           ? "output"
                                  : word.starts_with("--") ? word.substr(2)
                                                           : "";
    const bool is_flag =
        !is_quoted && !name.empty() &&
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string_view::npos;
    const std::string_view next =
        text.substr(word.size()).starts_with(' ') ? first_word(text.substr(word.size() + 1)) : "";
    if (const Respelling other = is_flag ? spell(name, next) : Respelling(); !other.text.empty()) {
      result += other.text;
      text.remove_prefix(word.size() + (other.has_value ? 1 + next.size() : 0));
    }
    const std::string_view rest = text.substr(0, std::min(text.find(' '), text.size() - 1) + 1);
    is_quoted ^= (std::ranges::count(rest, '"') + std::ranges::count(rest, '`')) % 2 == 1;
    result += rest;
    text.remove_prefix(rest.size());
  }
  return result;
}

}  // namespace palkiln
