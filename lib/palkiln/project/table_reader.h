#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/options/toml_values.h"
#include "palkiln/project/project.h"

namespace palkiln {

/// Fills a job from a table's keys. Errors give the line.
class TableReader {
 public:
  /// `ranges` are the keys of the project's [ranges].
  TableReader(const std::string& kind, int line, Path folder, std::span<const TomlValue> ranges);

  /// Sets those that define names first.
  void set(std::span<const TomlValue> values);

  /// Sets those that the job has, and that have no value yet.
  void set_defaults(std::span<const TomlValue> values);

  ProjectTable finish();

 private:
  void set(const TomlValue& value, Option::Source from);
  std::string resolved(const Option& option, const std::string& text);

  BoundJob job_;
  Path folder_;
  ProjectTable table_;
};

/// Throws the Error for a key that is none of `keys`. `where` is as "at the top".
[[noreturn]] void reject_key(const TomlValue& value, std::string_view where,
                             const std::vector<std::string>& keys);

}  // namespace palkiln
