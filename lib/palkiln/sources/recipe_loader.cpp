#include "palkiln/sources/recipe_loader.h"

#include <algorithm>
#include <map>
#include <set>

#include "palkiln/bake/glow.h"
#include "palkiln/bake/own_indices.h"
#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/compose/compose.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/quantize/keying.h"
#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/picture_file.h"
#include "palkiln/sources/working_files.h"

namespace palkiln {
namespace {

class RecipeLoader {
 public:
  RecipeLoader(const NamedRanges& ranges, const Palette& palette, const ConvertOptions& options,
               const BakeContext& context, Warnings& warnings)
      : names_{ranges, [&palette] { return ranges_of(palette); }},
        palette_(palette),
        options_(options),
        context_(context),
        warnings_(warnings) {}

  Recipe load(const Path& path) {
    if (std::ranges::count(open_, real_path(path)) != 0)
      throw Error("{} includes itself; move what the recipes share into another",
                  path.generic_string());
    if (std::ssize(open_) == kMaxRecipeDepth)
      throw Error("recipes include each other more than {} deep", kMaxRecipeDepth);
    open_.push_back(real_path(path));
    Recipe loaded = in_context(path.generic_string(), [&] {
      Warnings own;
      Recipe recipe = read_recipe_file(path, names_, own);
      append(warnings_, about(path.generic_string(), std::move(own)));
      for (Pattern* pattern : patterns_in(recipe))
        in_context(fmt::format("line {}", pattern->line), [&] { load_parts(*pattern, path); });
      for (RecipeLayer& layer : recipe.layers) {
        if (layer.pattern.burst_kind && layer.ramp_entries.empty()) layer.ramp_entries = fire();
        for (const IndexSet& entries : layer.ramp_entries)
          layer.ramps.push_back(ramp_of(entries, layer.pattern.line));
        const auto glows = [&](const IndexSet& entries) {
          return !(entries & palette_.glowing()).empty();
        };
        layer.stays_white =
            !layer.glow && !layer.ramps.empty() && std::ranges::none_of(layer.ramp_entries, glows);
      }
      for (const RecipeLayer& layer : recipe.layers) {
        if (recipe.size.area() == 0 && !layer.pattern.shattered.empty())
          recipe.size = layer.pattern.parts[0][0]->size();
      }
      recipe.ramp_store = ramps_;
      return recipe;
    });
    open_.pop_back();
    return loaded;
  }

 private:
  using Parts = std::vector<PartFrames>;

  // The ramp for a burst that names none: the range or ramp called "fire", if there is one.
  std::vector<IndexSet> fire() const try {
    return {IndexSet::parse(expand_names("fire", names_))};
  } catch (const UnknownName&) {
    return {};
  }

  void load_parts(Pattern& pattern, const Path& recipe) {
    for (const std::string& name : pattern.pictures)
      append(pattern.parts, pictures_at(named_in(recipe, name)));
    if (!pattern.shattered.empty()) load_sprite(pattern, named_in(recipe, pattern.shattered));
    for (const std::string& name : pattern.recipes)
      append(pattern.parts, variants_at(named_in(recipe, name)));
    for (const std::string& name : pattern.height_maps) {
      for (const auto& map : pictures_at(named_in(recipe, name), true))
        pattern.drawn_heights.push_back(*map[0]);
    }
    const std::vector<Surface>& maps = pattern.drawn_heights;
    std::vector<Size> sizes;
    if (pattern.size) sizes.push_back(*pattern.size);
    for (const auto& part : pattern.parts) sizes.push_back(part[0]->size());
    if (maps.size() > 1 && maps.size() != sizes.size())
      throw Error("there are {} height maps for {}; give one for all, or one for each", maps.size(),
                  count_of(sizes.size(), "part"));
    for (std::size_t i = 0; i < sizes.size() && !maps.empty(); ++i) {
      if (const Size map = maps[i % maps.size()].size(); map != sizes[i]) {
        throw Error("a part is {}x{}, and its height map {}x{}; they must be of one size",
                    sizes[i].width, sizes[i].height, map.width, map.height);
      }
    }
  }

  // Loads the sprite that a shatter breaks: a picture, or the first picture that a recipe makes.
  // Each of its pixels becomes either solid or a hole.
  void load_sprite(Pattern& pattern, const Path& path) {
    Surface sprite;
    if (is_recipe_name(path)) {
      const Recipe recipe = load(path);
      count_pixels(recipe.size.area());
      Picture picture = RecipeVariant(recipe, 0).compose(0, palette_).picture;
      const auto& colors = std::get<RgbaImage>(picture.content);
      pattern.sprites_origin = colors.origin;
      sprite = generate(colors.size(), [&](int x, int y) {
        return Texel{
            {colors.at(x, y),
             static_cast<std::int16_t>(picture.known.is_hole(x, y) ? -1 : picture.known.at(x, y))}};
      });
    } else {
      const Parts parts = pictures_at(path, false, &pattern.sprites_origin);
      if (parts.size() != 1)
        throw Error("a shatter takes one picture, and there are {}", parts.size());
      sprite = *parts[0][0];
    }
    for (Texel& texel : sprite.pixels) {
      texel.ink.color.a = texel.ink.color.a >= std::max(options_.alpha_threshold, 1) ? 255 : 0;
    }
    pattern.parts = {{std::make_shared<Surface>(std::move(sprite))}};
  }

  void count_pixels(std::size_t more) {
    pixels_ += more;
    if (pixels_ > kMaxPartPixels)
      throw Error(
          "the parts have more than {} pixels together; use smaller ones, or fewer variants",
          kMaxPartPixels);
  }

  const Parts& variants_at(const Path& path) {
    Parts& parts = variants_[real_path(path)];
    if (!parts.empty()) return parts;
    const Recipe recipe = load(path);
    count_pixels(recipe.size.area() * recipe.variants * recipe.frames);
    Warnings own;
    in_context(path.generic_string(), [&] {
      for (int number = 0; number < recipe.variants; ++number) {
        const RecipeVariant variant(recipe, number);
        count_pixels((variant.size().area() - recipe.size.area()) * recipe.frames);
        PartFrames& part_frames = parts.emplace_back();
        for (int frame = 0; frame < recipe.frames; ++frame)
          part_frames.push_back(std::make_shared<Surface>(variant.stack_layers(frame, own)));
      }
    });
    append(warnings_, about(path.generic_string(), std::move(own)));
    return parts;
  }

  Parts pictures_at(const Path& source, bool are_heights = false,
                    std::optional<Point>* origin = nullptr) {
    const InputSet inputs(std::span(&source, 1), {.read = read_options(options_)});
    Parts parts;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      DecodeOptions decoding = decode_options(options_, palette_, context_.history.get());
      decoding.exposure = 0;
      decoding.keeps_numbers = are_heights;
      decoding.on_size = [&](Size size) { count_pixels(size.area()); };
      Picture picture = load_picture(inputs[i], decoding).picture;
      append(warnings_, std::move(picture.warnings));
      if (origin != nullptr) *origin = picture.origin();

      if (!options_.keep_indices) recall_colors(inputs[i], picture, palette_, context_);
      Surface surface = in_context(
          inputs[i].name(), [&] { return surface_of(std::move(picture), inputs[i].name()); });
      if (const std::optional<Path> mask = glow_mask_beside(inputs[i].path))
        in_context(inputs[i].name(), [&] { add_glow(*mask, surface); });
      parts.push_back({std::make_shared<Surface>(std::move(surface))});
    }
    return parts;
  }

  void add_glow(const Path& mask, Surface& surface) const {
    const RgbaImage glow =
        read_glow(appearance(load_picture({mask}, as_stored()).picture, palette_), surface.size());
    for (std::size_t i = 0; i < glow.pixels.size(); ++i)
      surface.pixels[i].glows |= glow.pixels[i].a != 0;
  }

  // Holes and indices are read as `convert` reads them.
  Surface surface_of(Picture picture, const std::string& name) {
    OwnIndices own;
    bool has_alpha = true;
    if (IndexedPicture* indexed = picture.indexed()) {
      has_alpha = indexed->key.has_value();
      Warnings found;
      own = read_own_indices(*indexed, palette_, options_, *context_.history, found);
      append(warnings_, about(name, std::move(found)));
      indexed->colors = own.colors;
    } else {
      has_alpha = std::get<RgbaImage>(picture.content).has_alpha;
    }
    const std::optional<Srgb8> key = keying_for(palette_, 0, has_alpha).color;
    const IndexSet fullbrights = palette_.glowing();
    const Collage collage = collage_of(picture);
    return generate(collage.size(), [&](int x, int y) {
      Ink ink = collage.at(x, y);
      if (ink.color.rgb() == key || ink.color.rgb() == options_.color_key) return Texel{};
      const bool is_followed = ink.index >= 0 && own.map.followed.contains(ink.index);
      ink.index = static_cast<std::int16_t>(is_followed ? own.map.to[ink.index] : -1);
      return Texel{.ink = ink, .glows = is_followed && fullbrights.contains(ink.index)};
    });
  }

  const RampInks* ramp_of(const IndexSet& entries, int line) {
    if (entries.empty() || !(entries - palette_.visible()).empty()) {
      throw Error("line {}: the ramp {} must be entries that show a colour, and those are {}", line,
                  entries.to_string(), palette_.visible().to_string());
    }
    for (const auto& [known, ramp] : *ramps_) {
      if (known == entries) return &ramp;
    }
    return &ramps_->emplace_back(entries, make_ramp(palette_, entries)).second;
  }

  RangeNames names_;
  const Palette& palette_;
  const ConvertOptions& options_;
  const BakeContext& context_;
  Warnings& warnings_;
  std::vector<Path> open_;
  std::map<Path, Parts> variants_;
  std::size_t pixels_ = 0;
  decltype(Recipe::ramp_store) ramps_ = std::make_shared<decltype(ramps_)::element_type>();
};

}  // namespace

Recipe load_recipe(const Path& path, const NamedRanges& ranges, const Palette& palette,
                   const ConvertOptions& options, const BakeContext& context, Warnings& warnings) {
  return RecipeLoader(ranges, palette, options, context, warnings).load(path);
}

}  // namespace palkiln
