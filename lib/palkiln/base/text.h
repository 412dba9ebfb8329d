// Taking text apart, and wording messages. Nothing here depends on the locale; letter case is
// ASCII's.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// True if `word` occurs in `words`, a list separated by spaces.
bool has_word(std::string_view words, std::string_view word);

std::string join(std::span<const std::string> words, std::string_view separator);

/// Joins the first few words and counts the rest, as "a, b, c and 5 more".
std::string join_some(std::vector<std::string> words);

/// "a, b or c".
std::string join_choices(std::span<const std::string> words);

/// "--format a, b or c", in which the first choice is the flag's value.
Message flag_with_choices(std::string_view flag, std::span<const std::string> choices);

/// The whole of `text` as a number, or nothing. Infinity and NaN are refused.
std::optional<int> to_int(std::string_view text, int base = 10);
std::optional<double> to_double(std::string_view text);

/// "1 file", "2 files".
std::string count_of(std::size_t count, std::string_view noun);

/// The item of `words` that `word` is most likely a misspelling or a part of; nothing if none is
/// near.
std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> words);

/// The end of a message about an unknown `word`: `; the nearest is "a"` if one of `words` is near,
/// or else `; expected "a", "b" or "c"` if they are few, or else nothing.
std::string suggestion_for(std::string_view word, std::span<const std::string> words,
                           std::string_view quote = "\"");

/// Text from a file, made fit for a message: shortened, and with "?" for what is not plain ASCII.
std::string excerpt(std::string_view text);

/// `text` with "?" for each control character, so that a file's name cannot drive a terminal.
std::string printable(std::string_view text);

}  // namespace palkiln
