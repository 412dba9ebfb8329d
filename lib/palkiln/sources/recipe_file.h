#pragma once

#include <vector>

#include "palkiln/compose/recipe.h"
#include "palkiln/options/named_ranges.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {

/// True of a name that ends in .toml, other than palkiln.toml.
bool is_recipe_name(const Path& path);

/// Like `is_recipe_name`, but reads the file, and is false for a palette of ramps.
bool is_recipe_file(const Path& path);

/// The recipes in and below a folder, without any other TOML files.
std::vector<Path> recipes_in(const Path& folder);

/// The settings of one recipe, without its parts. Errors give the line.
Recipe read_recipe_file(const Path& path, const RangeNames& names, Warnings& warnings);

/// The pattern of each layer and mask.
std::vector<Pattern*> patterns_in(Recipe& recipe);

/// The path that `name` stands for in the file `recipe`.
Path named_in(const Path& recipe, const std::string& name);

/// What a recipe says of itself, before any picture is read.
struct RecipeOutline {
  std::vector<std::string> suffixes{""};  ///< What follows its stem in the name of each variant.
  int frames = 1;
  bool tiles = true;
  /// The files, folders and globs that the recipe names, and that the recipes it includes name.
  std::vector<Path> sources;
  std::vector<Path> files;  ///< The files that `sources` match, and their glow masks.
};

/// Never throws. A broken recipe gets as much of an outline as can be read, and `load_recipe`
/// reports the error.
RecipeOutline outline_recipe(const Path& path);

}  // namespace palkiln
