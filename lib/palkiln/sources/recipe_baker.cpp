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

Baked RecipeBaker::bake(const Input& input) const {
  const Palette& palette = plain_.baker().palette();
  Entry& entry = entry_for(input.path);
  if (const std::scoped_lock lock(entry.loading); !entry.recipe) {
    entry.warnings.clear();
    entry.recipe = load_recipe(input.path, options_.ranges, palette, convert_,
                               plain_.baker().context(), entry.warnings);
    entry.recipe->light.degrees = options_.light_angle.value_or(entry.recipe->light.degrees);
  }
  const Recipe& recipe = *entry.recipe;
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
  if (input.part->is_first) append(baked.warnings, entry.warnings);
  return baked;
}

}  // namespace palkiln
