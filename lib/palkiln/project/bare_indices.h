#pragma once

#include "palkiln/analysis/entry_map.h"
#include "palkiln/base/path.h"
#include "palkiln/formats/toml.h"

namespace palkiln {

/// A value in a project or a recipe that gives entries by number.
struct BareIndices {
  Path file;
  std::string where;       ///< Tells it from the file's other values, as "convert out/art: only".
  TomlValue value;         ///< A string or a whole number.
  bool is_at_top = false;  ///< Of a project, where commands in its folder take it too.
};

/// Adds `value`, or each of its items, to `found` if it has a number for an entry. `owner` says
/// whose key it is.
void collect_bare_indices(const Path& file, std::string_view owner, const TomlValue& value,
                          std::vector<BareIndices>& found);

/// Those of a recipe; none if it cannot be read.
std::vector<BareIndices> bare_indices_of_recipe(const Path& file);

/// The text with which `value` means the entries that it meant in the palette `before`. It is the
/// same text if that still means them. Throws Error if they are all gone, or in doubt.
std::string renumbered(const TomlValue& value, const Palette& before, const EntryMap& map);

/// Rewrites these values, each in its file, with its new text. Comments stay.
void rewrite_values(std::span<const std::pair<BareIndices, std::string>> values);

}  // namespace palkiln
