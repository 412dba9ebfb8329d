#pragma once

#include <string>
#include <vector>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// A TOML value with its line. This type keeps toml++, a heavy header, out of other files.
struct TomlValue {
  enum class Type { kBoolean, kInteger, kNumber, kString, kDate, kArray, kTable };

  Type type = Type::kTable;
  int line = 0;
  std::string key;               ///< The value's key in the table that holds it.
  std::string text;              ///< Of a boolean, number or string.
  std::vector<TomlValue> items;  ///< Of an array or table, in the file's order.
  bool is_hex = false;  ///< An integer written with 0x. Its `text` is decimal all the same.
  /// In characters, from 1. The end is just past the value.
  int column = 0, end_line = 0, end_column = 0;

  /// The value of a table's key; null if it has none.
  const TomlValue* find(std::string_view name) const;
};

/// Takes UTF-8 or UTF-16. Throws an Error that gives the line.
TomlValue decode_toml(ByteView bytes);

/// The items of an array, or else the value itself.
inline std::span<const TomlValue> one_or_many(const TomlValue& value) {
  return value.type == TomlValue::Type::kArray ? std::span(value.items) : std::span(&value, 1);
}

// These throw an Error that gives the line.
void expect_type(const TomlValue& value, TomlValue::Type expected, bool also_fits = false);
/// Refuses a key that is not in `known`, a list separated by spaces. `where` is a phrase such as
/// "in a ramp".
void check_keys(const TomlValue& table, std::string_view known, std::string_view where);
/// Any `version` of a file must be 1. `format` is a phrase such as "a recipe".
void check_version(const TomlValue& root, std::string_view format);

/// `text` in quotes, as TOML reads it back.
std::string toml_string(std::string_view text);

/// New TOML for one value of a file.
struct TomlEdit {
  TomlValue value;
  std::string text;
};

/// The file, as UTF-8, with only these values changed. They must not overlap.
Bytes edit_toml(ByteView bytes, std::vector<TomlEdit> edits);

}  // namespace palkiln
