#include "palkiln/platform/shell.h"

#include <algorithm>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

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

}  // namespace

std::string shell_word(std::string_view word, Shell shell) {
  const auto is_plain = [shell](char c) {
    // In PowerShell a comma makes a list.
    if (shell == Shell::kWindows && (c == ',' || c == '\\')) return c != ',';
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

}  // namespace palkiln
