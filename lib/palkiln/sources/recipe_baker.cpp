#include "palkiln/sources/recipe_baker.h"

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/compose/compose.h"

namespace palkiln {
namespace {

SearchOptions search_for_recipes(const Selection& selection) {
  return {.selection = selection,
          .opens_archives = false,
          .noun = "recipes",
          .is_wanted = is_recipe_file};
}

ConvertOptions as_tile(ConvertOptions options) {
  options.wrap = true;
  return options;
}

}  // namespace

std::vector<Path> sources_of_recipes(std::span<const Path> arguments) try {
  std::vector<Path> sources;
  for (const Path& path : InputSet(arguments, search_for_recipes({})).paths()) {
    sources.push_back(path);
    append(sources, outline_recipe(path).sources);
  }
  return sources;
} catch (const Error&) {
  return {};  // The job will say so.
}

RecipeBaker::RecipeBaker(Palette palette, ConvertOptions convert, RecipeOptions options,
                         const BakeContext& context)
    : convert_(std::move(convert)),
      options_(std::move(options)),
      plain_(palette, convert_, context),
      wrapping_(std::move(palette), as_tile(convert_), context) {}

RecipeBaker::Entry& RecipeBaker::entry_for(const Path& path) const {
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = entries_.try_emplace(path);
  if (is_new) entry->second.outline = outline_recipe(path);
  return entry->second;
}

SearchOptions RecipeBaker::search_options(const Selection& selection) const {
  SearchOptions search = search_for_recipes(selection);
  search.split = [this](const Input& input) {
    std::vector<Part> variants;
    for (const std::string& suffix : entry_for(input.path).outline.suffixes)
      variants.push_back({.suffix = suffix,
                          .frame = static_cast<int>(variants.size()),
                          .is_first = variants.empty()});
    return variants;
  };
  return search;
}

std::vector<Path> RecipeBaker::files_for(const Input& input) const {
  std::vector<Path> files = entry_for(input.path).outline.files;
  append(files, plain_.masks_for(input));
  return files;
}

const FileBaker& RecipeBaker::baker_for(const Recipe& recipe) const {
  return recipe.wrap == Axes{} ? plain_ : wrapping_;
}

std::shared_ptr<const Recipe> RecipeBaker::recipe_for(const Path& path, Warnings& warnings) const {
  constexpr std::size_t kKept = 2;
  Entry& entry = entry_for(path);
  const std::scoped_lock loading(entry.loading);
  std::shared_ptr<const Recipe> recipe = entry.recipe.lock();
  if (!recipe) {
    entry.warnings.clear();
    Recipe loaded = load_recipe(path, options_.ranges, plain_.baker().palette(), convert_,
                                plain_.baker().context(), entry.warnings);
    loaded.light.degrees = options_.light_angle.value_or(loaded.light.degrees);
    entry.recipe = recipe = std::make_shared<const Recipe>(std::move(loaded));
    const std::scoped_lock lock(mutex_);
    recent_.push_back(recipe);
    if (recent_.size() > kKept) recent_.pop_front();
  }
  warnings = entry.warnings;
  return recipe;
}

Baked RecipeBaker::bake(const Input& input) const {
  const Palette& palette = plain_.baker().palette();
  Warnings warnings;
  const std::shared_ptr<const Recipe> loaded = recipe_for(input.path, warnings);
  const Recipe& recipe = *loaded;
  const RgbaImage drawn_glow = plain_.load_mask({input.path});
  Baked baked = in_context(input.path.generic_string(), [&] {
    Composed made = compose(recipe, input.part->frame % recipe.variants, palette);
    RgbaImage glow = drawn_glow.empty() ? made.glow_mask : drawn_glow;
    for (std::size_t i = 0; glow.size() == made.glow_mask.size() && i < glow.pixels.size(); ++i) {
      if (made.glow_mask.pixels[i].a != 0) glow.pixels[i] = made.glow_mask.pixels[i];
    }
    return baker_for(recipe).baker().bake(std::move(made.picture), std::move(glow));
  });
  baked.warnings = about(input.path.generic_string(), std::move(baked.warnings));
  if (input.part->is_first) append(baked.warnings, warnings);
  return baked;
}

}  // namespace palkiln
