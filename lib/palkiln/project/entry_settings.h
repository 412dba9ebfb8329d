// The one place where an edit of the palette is applied to text: to ramps' names, parts of ramps
// and bare indices, in a project and in its recipes.
#pragma once

#include "palkiln/analysis/palette_history.h"
#include "palkiln/formats/toml.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/platform/files.h"

namespace palkiln {

/// A value in a project or a recipe that names entries.
struct EntrySetting {
  Path file;
  std::string place;         ///< Tells it from the file's other values, however the lines move.
  TomlValue value;           ///< A string or a whole number.
  std::string text;          ///< The part of the value that names entries.
  std::string defines;       ///< The name that it gives them, as one of the [ranges] does.
  bool lists_ramps = false;  ///< Its commas part one ramp from another, as in `cycle`.
  bool is_at_top = false;    ///< Of a project, where commands in its folder take it too.

  /// `trouble`, after the setting's file, line and key.
  Failure complaint(std::string_view trouble) const;
};

/// Adds `value`, or each of its items, to `found`. `owner` says whose key it is.
void collect_entry_settings(const Path& file, std::string_view owner, const TomlValue& value,
                            std::vector<EntrySetting>& found);

/// Those of a recipe; none if it cannot be read.
std::vector<EntrySetting> entry_settings_of_recipe(const Path& file);

/// True if one of `settings` that defines no range names this one, itself or through others.
bool uses_range(std::span<const EntrySetting> settings, const std::string& name);

/// What a setting's names stand for now.
struct PresentNames {
  const Palette& palette;
  NamedRanges defined;  ///< By the project or the recipe.

  /// Takes in the range that `setting` defines, if it does, with `text` for its entries.
  void define(const EntrySetting& setting, std::string_view text);

  /// False if `text` names a ramp, or an entry of one, that `state` lacks.
  bool fits(std::string_view text, const Palette& state) const;

  /// What `setting` must say now, to mean what `text` meant in the state `then`. It is its own text
  /// if that does. Throws Error if the entries are all gone, or in doubt.
  std::string follow(const EntrySetting& setting, std::string_view text,
                     const EarlierPalette& then) const;
};

/// The files of these settings, with each setting's new text. Comments stay.
std::vector<OutputFile> rewrite_settings(
    std::span<const std::pair<EntrySetting, std::string>> changes);

}  // namespace palkiln
