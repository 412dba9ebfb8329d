#pragma once

#include <string>
#include <vector>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// A TOML value with its line. toml++ stays behind it, being a heavy header.
struct TomlValue {
  enum class Type { kBoolean, kInteger, kNumber, kString, kDate, kArray, kTable };

  Type type = Type::kTable;
  int line = 0;
  std::string key;               ///< In the table that holds it.
  std::string text;              ///< Of a boolean, number or string.
  std::vector<TomlValue> items;  ///< Of an array or table, in the file's order.
  bool is_hex = false;  ///< An integer written with 0x. Its `text` is decimal all the same.
};

/// Takes UTF-8 or UTF-16. Throws an Error that gives the line.
TomlValue decode_toml(ByteView bytes);

}  // namespace palkiln
