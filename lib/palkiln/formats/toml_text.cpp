#include "palkiln/formats/toml_text.h"

#include <algorithm>
#include <limits>

#include "palkiln/base/text.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// Where a line begins, counting from 1; the end, if there is no such line.
std::size_t start_of_line(std::string_view text, int number) {
  std::size_t offset = 0;
  while (--number > 0 && offset < text.size())
    offset = std::min(text.find('\n', offset), text.size() - 1) + 1;
  return offset;
}

bool holds_tables(const TomlValue& value) {
  return std::ranges::count(one_or_many(value), TomlValue::Type::kTable, &TomlValue::type) != 0;
}

}  // namespace

TomlText::TomlText(ByteView bytes) : bytes_(edit_toml(bytes, {})), root_(decode_toml(bytes_)) {}

std::span<const TomlValue> TomlText::tables(std::string_view name) const {
  const TomlValue* found = root_.find(name);
  return found != nullptr ? one_or_many(*found) : std::span<const TomlValue>();
}

std::string_view TomlText::line(int number) const {
  const std::string_view rest = as_text(bytes_).substr(start_of_line(as_text(bytes_), number));
  return trimmed(rest.substr(0, rest.find('\n')));
}

int TomlText::first_line(const TomlValue& table) const {
  int first = table.line;
  while (first > 1 && line(first - 1).starts_with('#')) --first;
  return first;
}

// The line on which a table's last key ends, not counting tables within it. 0 for a root without
// keys.
int TomlText::last_line(const TomlValue& table) const {
  if (&table != &root_ && !line(table.line).starts_with('['))
    throw Error("line {}: to be changed here, it must stand under [[{}]]", table.line, table.key);
  int last = &table == &root_ ? 0 : table.line;
  for (const TomlValue& value : table.items) {
    if (!holds_tables(value)) last = std::max(last, value.end_line);
  }
  return last;
}

std::string TomlText::replace_lines(int first, int end, std::string_view text) {
  std::string all(as_text(bytes_)), added;
  const std::string_view line_end = all.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  if (!all.empty() && !all.ends_with('\n')) all += line_end;
  for (const char& c : text) {
    if (c != '\r') added += c == '\n' ? line_end : std::string_view(&c, 1);
  }
  const std::size_t from = start_of_line(all, first), length = start_of_line(all, end) - from;
  std::string old = all.substr(from, length);
  *this = TomlText(as_bytes(all.replace(from, length, added)));
  return old;
}

void TomlText::edit(std::vector<TomlEdit> edits) {
  *this = TomlText(edit_toml(bytes_, std::move(edits)));
}

void TomlText::set(const TomlValue& table, std::string_view key, const std::string& text) {
  const TomlValue* old = table.find(key);
  if (old != nullptr && !text.empty()) return edit({{*old, text}});
  const int next = last_line(table) + 1;
  if (old != nullptr) {
    replace_lines(old->line, old->end_line + 1, "");
  } else if (!text.empty()) {
    replace_lines(next, next, fmt::format("{} = {}\n", key, text));
  }
}

std::string TomlText::cut(const TomlValue& table) {
  const int first = first_line(table);
  std::string text = replace_lines(first, last_line(table) + 1, "");
  if (first > 1 && line(first - 1).empty() && line(first).empty())
    replace_lines(first - 1, first, "");
  return text;
}

void TomlText::insert(const TomlValue& table, std::string_view text, bool is_before) {
  const int after = last_line(table) + 1, place = is_before ? first_line(table) : after;
  replace_lines(place, place, is_before ? fmt::format("{}\n", text) : fmt::format("\n{}", text));
}

void TomlText::append(std::string_view text) {
  constexpr int kEnd = std::numeric_limits<int>::max();
  replace_lines(kEnd, kEnd, fmt::format("\n{}", text));
}

}  // namespace palkiln
