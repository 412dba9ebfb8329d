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

/// A recipe with its parts, and the variants whose frames are being made.
class RecipeBaker::Loaded {
 public:
  explicit Loaded(Recipe own) : recipe(std::move(own)) {}

  std::shared_ptr<const RecipeVariant> variant(int number) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(variants_, [&](const auto& known) { return known.first + 1 < number; });
    std::shared_ptr<const RecipeVariant>& found = variants_[number];
    if (!found) found = std::make_shared<RecipeVariant>(recipe, number);
    return found;
  }

  const Recipe recipe;

 private:
  std::mutex mutex_;
  std::map<int, std::shared_ptr<const RecipeVariant>> variants_;
};

std::vector<Path> sources_of_recipes(std::span<const Path> arguments) try {
  std::vector<Path> sources;
  for (const Path& path : InputSet(arguments, search_for_recipes({})).paths()) {
    sources.push_back(path);
    append(sources, outline_recipe(path).sources);
  }
  return sources;
} catch (const Error&) {
  return {};  // The job will report the error.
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
    const RecipeOutline& outline = outline_of(input);
    std::vector<Part> parts;
    for (const std::string& suffix : outline.suffixes) {
      for (int frame = 0; frame < outline.frames; ++frame) {
        parts.push_back(
            {.suffix = outline.frames == 1 ? suffix : fmt::format("{}_{:04}", suffix, frame + 1),
             .frame = static_cast<int>(parts.size()),
             .is_first = parts.empty(),
             .is_later_frame = frame > 0});
      }
    }
    return parts;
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

std::shared_ptr<RecipeBaker::Loaded> RecipeBaker::recipe_for(const Path& path,
                                                             Warnings& warnings) const {
  constexpr std::size_t kKept = 2;
  Entry& entry = entry_for(path);
  const std::scoped_lock loading(entry.loading);
  std::shared_ptr<Loaded> recipe = entry.recipe.lock();
  if (!recipe) {
    entry.warnings.clear();
    Recipe loaded = load_recipe(path, options_.ranges, plain_.baker().palette(), convert_,
                                plain_.baker().context(), entry.warnings);
    if (options_.light_angle) loaded.light.degrees = *options_.light_angle;
    if (options_.light_angle && loaded.ending) loaded.ending->light.degrees = *options_.light_angle;
    entry.recipe = recipe = std::make_shared<Loaded>(std::move(loaded));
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
  const std::shared_ptr<Loaded> loaded = recipe_for(input.path, warnings);
  const Recipe& recipe = loaded->recipe;
  const RgbaImage drawn_glow = plain_.load_mask({input.path});
  Baked baked = in_context(input.path.generic_string(), [&] {
    const int picture = input.part->frame;
    Composed made = loaded->variant(picture / recipe.frames % recipe.variants)
                        ->compose(picture % recipe.frames, palette);
    if (input.part->is_later_frame) made.picture.warnings.clear();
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
