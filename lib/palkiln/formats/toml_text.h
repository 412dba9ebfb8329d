#pragma once

#include <string>
#include <string_view>

#include "palkiln/formats/toml.h"

namespace palkiln {

/// A TOML file that is changed as a person would change it, so that its comments, order and line
/// ends stay. Each change reads the text anew, which invalidates all references into `root()`.
///
/// Only a table with a [[header]] of its own can be changed. For any other table, such as an inline
/// one, the functions throw Error.
class TomlText {
 public:
  /// Throws an Error that gives the line.
  explicit TomlText(ByteView bytes);

  const Bytes& bytes() const { return bytes_; }
  const TomlValue& root() const { return root_; }
  /// The [[name]] tables, in the file's order.
  std::span<const TomlValue> tables(std::string_view name) const;

  void edit(std::vector<TomlEdit> edits);
  /// Gives `key` the TOML `text` in `table`, which may be the root. An empty text removes the key.
  void set(const TomlValue& table, std::string_view key, const std::string& text);
  /// Takes a table out, with the comments right above it, and returns its text.
  std::string cut(const TomlValue& table);
  /// Puts the text of a table after `table`, or before it.
  void insert(const TomlValue& table, std::string_view text, bool is_before = false);
  void append(std::string_view text);

 private:
  std::string_view line(int number) const;
  int first_line(const TomlValue& table) const;
  int last_line(const TomlValue& table) const;
  std::string replace_lines(int first, int end, std::string_view text);

  Bytes bytes_;
  TomlValue root_;
};

}  // namespace palkiln
