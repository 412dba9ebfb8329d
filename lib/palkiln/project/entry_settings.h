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
  /// Identifies the setting within its file, even if lines move: "ranges: lava", for example.
  std::string place;
  TomlValue value;   ///< A string or a whole number.
  std::string text;  ///< The part of the value that names entries.
  /// The name of the range that the setting defines, as a key of [ranges] does; or else empty.
  std::string defines;
  bool lists_ramps = false;  ///< Commas in `text` separate ramps, as in `cycle`.
  /// The setting stands above the project's tables, so commands run in that folder inherit it too.
  bool is_at_top = false;

  /// An error that gives the setting's file, line and key, and then `trouble`.
  Failure complaint(std::string_view trouble) const;
};

/// Adds `value`, or each of its items, to `found`. `owner` names the TOML table that holds the
/// value, and becomes the start of each setting's `place`.
void collect_entry_settings(const Path& file, std::string_view owner, const TomlValue& value,
                            std::vector<EntrySetting>& found);

/// The entry settings in a recipe's file; none if the file cannot be read.
std::vector<EntrySetting> entry_settings_of_recipe(const Path& file);

/// True if any of `settings` uses the range `name`, directly or through other ranges. A range's
/// definition counts only if that range is itself used.
bool uses_range(std::span<const EntrySetting> settings, const std::string& name);

/// The names that a setting may use now: the present palette's ramps, and the user's own ranges.
struct PresentNames {
  const Palette& palette;
  NamedRanges defined;  ///< By the project or the recipe.

  /// If `setting` defines a range, adds that range to `defined`, with the entries that `text`
  /// names.
  void define(const EntrySetting& setting, std::string_view text);

  /// False if `text` names a ramp, or an entry of one, that `state` lacks.
  bool fits(std::string_view text, const Palette& state) const;

  /// The text that `setting` needs now, to mean what `text` meant in the state `then`. Returns
  /// `setting.text` if that has the right meaning already. Throws Error if the entries are all
  /// gone, or in doubt.
  std::string follow(const EntrySetting& setting, std::string_view text,
                     const EarlierPalette& then) const;
};

/// New contents for the files that hold these settings, with each setting changed to its paired
/// text. Comments stay. Writes nothing.
std::vector<OutputFile> rewrite_settings(
    std::span<const std::pair<EntrySetting, std::string>> changes);

}  // namespace palkiln
