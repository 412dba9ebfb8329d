#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/recipe_loader.h"

namespace palkiln {

/// What all the recipes of a job have in common.
struct RecipeOptions {
  NamedRanges ranges;
  std::optional<double> light_angle;  ///< Overrides each recipe's own light angle.
};

/// The recipes among `arguments`, and the files, folders and globs that they name.
std::vector<Path> sources_of_recipes(std::span<const Path> arguments);

/// Does for recipes what FileBaker does for pictures. Each frame of each variant is an input, and a
/// recipe is read once for all its variants. Thread-safe.
class RecipeBaker {
 public:
  RecipeBaker(Palette palette, ConvertOptions convert, RecipeOptions options,
              const BakeContext& context = {});

  /// The baker must outlive the search.
  SearchOptions search_options(const Selection& selection) const;

  /// The files that are read besides the recipe itself.
  std::vector<Path> files_for(const Input& input) const;

  const RecipeOutline& outline_of(const Input& input) const {
    return entry_for(input.path).outline;
  }

  Baked bake(const Input& input) const;

 private:
  class Loaded;

  struct Entry {
    RecipeOutline outline;
    std::mutex loading;
    std::weak_ptr<Loaded> recipe;  // Weak, since a loaded recipe's parts are large.
    Warnings warnings;
  };

  Entry& entry_for(const Path& path) const;
  std::shared_ptr<Loaded> recipe_for(const Path& path, Warnings& warnings) const;
  const FileBaker& baker_for(const Recipe& recipe) const;

  ConvertOptions convert_;
  RecipeOptions options_;
  FileBaker plain_, wrapping_;
  mutable std::mutex mutex_;
  mutable std::map<Path, Entry> entries_;
  // The last recipes loaded, kept alive for their remaining variants.
  mutable std::deque<std::shared_ptr<Loaded>> recent_;
};

}  // namespace palkiln
