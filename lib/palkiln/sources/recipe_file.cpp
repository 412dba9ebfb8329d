#include "palkiln/sources/recipe_file.h"

#include <map>
#include <mutex>
#include <set>

#include "palkiln/base/checksum.h"
#include "palkiln/base/limits.h"
#include "palkiln/formats/toml.h"
#include "palkiln/options/recipe_reader.h"
#include "palkiln/sources/working_files.h"

namespace palkiln {
namespace {

// The studio reads its project many times for each move of a slider, and with it every recipe. So
// what has been read is remembered, by the hash of the file's contents.
Recipe read_without_palette(const Path& path) {
  constexpr std::size_t kMostRemembered = 1000;
  static std::mutex remembering;
  static std::map<std::string, Recipe> remembered;
  const Bytes bytes = read_file(path, kMaxSmallFileBytes);
  const std::string hash = content_hash(bytes);
  const std::scoped_lock lock(remembering);
  if (remembered.contains(hash)) return remembered.at(hash);
  Warnings unheard;
  Recipe recipe = read_recipe(bytes, {.is_provisional = true}, unheard);
  if (remembered.size() == kMostRemembered) remembered.clear();
  return remembered[hash] = std::move(recipe);
}

void gather_sources(const Path& path, Recipe recipe, std::set<Path>& seen, RecipeOutline& outline) {
  for (const Pattern* pattern : patterns_in(recipe)) {
    const std::vector<std::string> sprite(pattern->shattered.empty() ? 0 : 1, pattern->shattered);
    for (const auto* names :
         {&pattern->pictures, &pattern->height_maps, &pattern->recipes, &sprite}) {
      for (const std::string& name : *names) {
        const Path source = named_in(path, name);
        if (!seen.insert(real_path(source)).second) continue;
        outline.sources.push_back(source);
        try {
          for (const Path& file : InputSet(std::span(&source, 1)).paths()) {
            outline.files.push_back(file);
            if (const std::optional<Path> mask = glow_mask_beside(file))
              outline.files.push_back(*mask);
          }
          if (names == &pattern->recipes || is_recipe_name(source))
            gather_sources(source, read_without_palette(source), seen, outline);
        } catch (const Error&) {
          continue;  // Loading the recipe will report the error.
        }
      }
    }
  }
}

}  // namespace

Recipe read_recipe_file(const Path& path, const RangeNames& names, Warnings& warnings) {
  return read_recipe(read_file(path, kMaxSmallFileBytes), names, warnings);
}

std::vector<Pattern*> patterns_in(Recipe& recipe) {
  std::vector<Pattern*> patterns;
  for (RecipeLayer& layer : recipe.layers) {
    patterns.push_back(&layer.pattern);
    for (Mask& mask : layer.masks) patterns.push_back(&mask.pattern);
  }
  return patterns;
}

Path named_in(const Path& recipe, const std::string& name) {
  const Path path = recipe.parent_path() / name;
  return is_standard_stream(path) ? "." / path : path;
}

bool is_recipe_name(const Path& path) {
  return to_lower(path.extension().string()) == ".toml" &&
         to_lower(path.stem().string()) != "palkiln";
}

bool is_recipe_file(const Path& path) try {
  return is_recipe_name(path) &&
         decode_toml(read_file(path, kMaxSmallFileBytes)).find("ramp") == nullptr;
} catch (const Error&) {
  return true;  // Loading it will say what is wrong.
}

std::vector<Path> recipes_in(const Path& folder) try {
  std::vector<Path> recipes =
      InputSet(std::span(&folder, 1), {.is_wanted = is_recipe_name}).paths();
  std::erase_if(recipes, [](const Path& path) {
    return as_text(read_file(path, kMaxSmallFileBytes)).find("[[layer]]") == std::string_view::npos;
  });
  return recipes;
} catch (const Error&) {
  return {};
}

RecipeOutline outline_recipe(const Path& path) try {
  const Recipe recipe = read_without_palette(path);
  RecipeOutline outline;
  if (recipe.variants > 1 || !recipe.variant_names.empty()) {
    outline.suffixes.clear();
    for (int i = 0; i < recipe.variants; ++i)
      outline.suffixes.push_back("_" + (recipe.variant_names.empty() ? fmt::format("{:04}", i + 1)
                                                                     : recipe.variant_names[i]));
  }
  outline.frames = recipe.frames;
  outline.tiles = recipe.wrap != Axes{};
  std::set<Path> seen{real_path(path)};
  gather_sources(path, recipe, seen, outline);
  return outline;
} catch (const Error&) {
  return {};
}

}  // namespace palkiln
