#include "palkiln/formats/toml.h"

#define TOML_ENABLE_FORMATTERS 0
// toml++ 3.3 asserts on some malformed keys that it then goes on to report properly.
#define TOML_ASSERT(condition) static_cast<void>(0)
#undef NDEBUG
#include <algorithm>

#include <toml++/toml.h>

#include "palkiln/base/error.h"
#include "palkiln/formats/text_file.h"

namespace palkiln {
namespace {

using Type = TomlValue::Type;

// Dotted keys nest without limit, and toml++ follows them by recursion.
constexpr std::ptrdiff_t kMostDotsInKey = 64;

TomlValue convert(const toml::node& node, std::string_view key) {
  TomlValue value{Type::kDate, static_cast<int>(node.source().begin.line), std::string(key)};
  if (const toml::table* table = node.as_table()) {
    value.type = Type::kTable;
    for (const auto& [name, item] : *table) value.items.push_back(convert(item, name.str()));
    std::ranges::stable_sort(value.items, {}, &TomlValue::line);
  } else if (const toml::array* array = node.as_array()) {
    value.type = Type::kArray;
    for (const toml::node& item : *array) value.items.push_back(convert(item, key));
  } else if (node.is_value() && !node.is_date() && !node.is_time() && !node.is_date_time()) {
    value.type = node.is_boolean()   ? Type::kBoolean
                 : node.is_integer() ? Type::kInteger
                 : node.is_number()  ? Type::kNumber
                                     : Type::kString;
    value.text = node.is_boolean()  ? fmt::format("{}", node.value_or(false))
                 : node.is_number() ? fmt::format("{}", node.value_or(0.0))
                                    : node.value_or(std::string());
  }
  return value;
}

// toml++ 3.3 reaches undefined behaviour when it asks whether some letters are spaces, which it
// does outside strings and after a backslash. TOML allows only ASCII there anyway.
void check_ascii_syntax(std::string_view text) {
  char closer = 0;  // Of the string or comment that is open.
  bool is_escaped = false;
  int line = 1;
  for (const char c : text) {
    if ((c & 0x80) != 0 && (closer == 0 || is_escaped)) {
      throw Error(
          "line {}: this is not valid TOML: text that is not ASCII needs straight quotes around it",
          line);
    }
    line += c == '\n' ? 1 : 0;
    if (is_escaped) {
      is_escaped = c == ' ' || c == '\t' || c == '\r' || c == '\n';
    } else if (closer == 0) {
      closer = c == '#' ? '\n' : c == '"' || c == '\'' ? c : '\0';
    } else {
      is_escaped = closer == '"' && c == '\\';
      if (c == closer) closer = 0;
    }
  }
}

}  // namespace

TomlValue decode_toml(ByteView bytes) {
  const std::string text = as_plain_text(bytes).value_or(std::string(as_text(bytes)));
  check_ascii_syntax(text);
  for (const TextLine& line : lines_of(text)) {
    const bool is_header = line.text.starts_with('[');
    const std::string key =
        line.text.substr(0, is_header ? std::string::npos : line.text.rfind('='));
    if ((is_header || key.size() < line.text.size()) && !key.starts_with('#') &&
        std::ranges::count(key, '.') > kMostDotsInKey) {
      throw Error("line {}: a key has more than {} parts", line.number, kMostDotsInKey);
    }
  }
  try {
    return convert(toml::parse(text), "");
  } catch (const toml::parse_error& error) {
    throw Error("line {}: this is not valid TOML: {}", error.source().begin.line,
                error.description());
  }
}

}  // namespace palkiln
