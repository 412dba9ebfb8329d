#include "palkiln/options/recipe_reader.h"

#include <algorithm>
#include <set>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/toml_values.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// The keys of a recipe, each bound to its field. docs/recipes.md explains them.

constexpr auto kAxesNames = std::to_array<Named<Axes>>(
    {{"true", {true, true}}, {"false", {}}, {"x", {true, false}}, {"y", {false, true}}});
constexpr auto kNoiseNames = std::to_array<Named<NoiseKind>>({{"fractal", NoiseKind::kFractal},
                                                              {"cellular", NoiseKind::kCellular},
                                                              {"cracks", NoiseKind::kCracks}});
constexpr auto kReliefNames = std::to_array<Named<ReliefKind>>(
    {{"crevices", ReliefKind::kCrevices}, {"ridges", ReliefKind::kRidges}});
constexpr auto kPlacingNames = std::to_array<Named<Placing>>({{"once", Placing::kOnce},
                                                              {"tile", Placing::kTile},
                                                              {"mirror", Placing::kMirror},
                                                              {"scatter", Placing::kScatter},
                                                              {"grid", Placing::kGrid},
                                                              {"bond", Placing::kBond}});
constexpr auto kDirectionNames = std::to_array<Named<GradientWay>>(
    {{"down", GradientWay::kDown}, {"right", GradientWay::kRight}});
constexpr auto kHeightSourceNames = std::to_array<Named<HeightSource>>(
    {{"outline", HeightSource::kOutline}, {"lightness", HeightSource::kLightness}});

constexpr auto kBurstNames = std::to_array<Named<BurstKind>>({{"explosion", BurstKind::kExplosion},
                                                              {"flash", BurstKind::kFlash},
                                                              {"teleport", BurstKind::kTeleport},
                                                              {"bolt", BurstKind::kBolt},
                                                              {"true", BurstKind::kExplosion}});

// The keys that may be given a start and an end, to change over a recipe's frames.
// compose/tween.cpp works out the values in between.
constexpr std::string_view kAnimatedNumberKeys =
    "light highlights shadows occlusion opacity darkest lightest height bevel octaves count gap "
    "chance vary "
    "threshold softness core heat roughness rays ray-length ring sparks";
constexpr std::string_view kAnimatedPairKeys = "scale size at cell radius";

constexpr int kLargestSeed = 1'000'000'000;

// [64, 32], "64x32", or 64 for a square.
Syntax<Size> extent_syntax() {
  const auto parse = [](std::string_view text) {
    const auto sides = split(text, ",xX");
    if (sides.empty() || sides.size() > 2)
      throw UsageError("found \"{}\"; expected [WIDTH, HEIGHT]", excerpt(text));
    return Size{parse_integer(sides.front(), 1, kMaxRecipeSide),
                parse_integer(sides.back(), 1, kMaxRecipeSide)};
  };
  return {"WxH", parse, size_syntax().spell};
}

Syntax<Point> corner_syntax() {
  const auto parse = [](std::string_view text) {
    const auto both = split(text, ",");
    if (both.size() != 2) throw UsageError("found \"{}\"; expected [X, Y]", excerpt(text));
    return Point{parse_integer(both[0], -kMaxRecipeSide, kMaxRecipeSide),
                 parse_integer(both[1], -kMaxRecipeSide, kMaxRecipeSide)};
  };
  return {"X,Y", parse, [](Point point) { return fmt::format("{},{}", point.x, point.y); }};
}

void add_pattern_keys(OptionList& keys, Pattern& pattern) {
  const Syntax<std::string> file{"FILE", with_slashes, std::identity()};
  keys.add_each("picture", pattern.pictures, file, "");
  keys.add_each("recipe", pattern.recipes, file, "");
  keys.add("color", pattern.color, color_syntax(), "");
  keys.add_each("gradient", pattern.gradient, color_syntax(), "");
  keys.choice("noise", pattern.noise, kNoiseNames, "");
  keys.choice("relief", pattern.relief, kReliefNames, "");
  keys.choice("burst", pattern.burst_kind, kBurstNames, "");
  keys.add("drift", pattern.drift, corner_syntax(), "");
  keys.integer("churn", pattern.churn, 0, 16, "");
  Burst& burst = pattern.burst;
  keys.add("radius", burst.radius, extent_syntax(), "");
  keys.number("core", burst.core, 0, 1, "");
  keys.number("heat", burst.heat, 0, 4, "");
  keys.number("roughness", burst.roughness, 0, 2, "");
  keys.integer("rays", burst.rays, 0, 64, "");
  keys.number("ray-length", burst.ray_length, 0.1, 2, "");
  keys.number("ring", burst.ring, 0, 2, "");
  keys.integer("sparks", burst.sparks, 0, 1000, "");
  keys.idle_if(
      "without a burst", [&] { return !pattern.burst_kind; }, burst);
  keys.idle_if(
      "without noise or a burst", [&] { return !pattern.noise && !pattern.burst_kind; },
      pattern.churn);
  keys.idle_if(
      "with a burst or a shatter", [&] { return pattern.burst_kind || !pattern.shattered.empty(); },
      pattern.place, pattern.cell, pattern.chance, pattern.vary, pattern.flip);
  keys.choice("direction", pattern.direction, kDirectionNames, "");
  keys.add("scale", pattern.scale, extent_syntax(), "");
  keys.integer("octaves", pattern.octaves, 1, 8, "");
  keys.add("size", pattern.size, extent_syntax(), "");
  keys.choice("place", pattern.place, kPlacingNames, "");
  keys.add("at", pattern.at, corner_syntax(), "");
  keys.add("cell", pattern.cell, extent_syntax(), "");
  keys.integer("count", pattern.count, 1, kMaxScatterCount, "");
  keys.integer("gap", pattern.gap, 0, 256, "");
  keys.number("chance", pattern.chance, 0, 1, "");
  keys.number("vary", pattern.vary, 0, 1, "");
  keys.choice("flip", pattern.flip, kAxesNames, "");
  keys.choice("wrap", pattern.wrap, kAxesNames, "");
  keys.integer("seed", pattern.seed, 0, kLargestSeed, "");

  const auto is_paint = [&] { return pattern.color || !pattern.gradient.empty(); };
  keys.idle_if(
      "without a part: a picture, a recipe, or a colour or gradient with a size",
      [&, is_paint] { return pattern.noise || pattern.relief || (is_paint() && !pattern.size); },
      pattern.place, pattern.at, pattern.cell, pattern.count, pattern.gap, pattern.chance,
      pattern.vary, pattern.flip, pattern.bevel, pattern.height_maps);
  keys.idle_if(
      "without a gradient", [&] { return pattern.gradient.empty(); }, pattern.direction);
  keys.idle_if(
      "without noise", [&] { return !pattern.noise; }, pattern.scale);
  keys.idle_if(
      "without fractal noise", [&] { return pattern.noise != NoiseKind::kFractal; },
      pattern.octaves);
  keys.idle_if(
      "without place = \"scatter\"", [&] { return pattern.place != Placing::kScatter; },
      pattern.count, pattern.gap);
  keys.idle_if(
      "with place = \"scatter\"", [&] { return pattern.place == Placing::kScatter; }, pattern.at);
  keys.idle_if(
      "with place = \"mirror\"", [&] { return pattern.place == Placing::kMirror; }, pattern.flip);
  keys.idle_if(
      "without place = \"grid\" or \"bond\"",
      [&] { return pattern.place == Placing::kOnce || pattern.place == Placing::kScatter; },
      pattern.cell);
}

OptionList keys_of(Recipe& recipe) {
  OptionList keys;
  keys.add("size", recipe.size, extent_syntax(), "");
  keys.integer("seed", recipe.seed, 0, kLargestSeed, "");
  keys.integer("variants", recipe.variants, 1, kMaxVariants, "");
  keys.integer("frames", recipe.frames, 1, kMaxFrames, "");
  keys.flag("loop", recipe.loops, "");
  keys.add("origin", recipe.origin, origin_syntax(), "");
  keys.choice("wrap", recipe.wrap, kAxesNames, "");
  keys.number("light", recipe.light.degrees, -360, 360, "");
  keys.number("highlights", recipe.light.highlights, 0, 3, "");
  keys.number("shadows", recipe.light.shadows, 0, 3, "");
  keys.number("occlusion", recipe.light.occlusion, 0, 3, "");
  return keys;
}

OptionList keys_of(RecipeLayer& layer, const RangeNames& names) {
  OptionList keys;
  Pattern& pattern = layer.pattern;
  keys.number("height", pattern.height, -16, 16, "");
  keys.integer("bevel", pattern.bevel, 0, 32, "");
  keys.choice("height-from", pattern.height_from, kHeightSourceNames, "");
  keys.add_each("height-map", pattern.height_maps,
                Syntax<std::string>{"FILE", with_slashes, std::identity()}, "");
  add_pattern_keys(keys, pattern);
  keys.number("opacity", layer.opacity, 0, 1, "");
  keys.choice("blend", layer.blend, kBlendingNames, "");
  keys.number("darkest", layer.darkest, 0, 1, "");
  keys.number("lightest", layer.lightest, 0, 1, "");
  const auto parse_ramp = [&names](std::string_view text) {
    return IndexSet::parse(expand_names(text, names));
  };
  keys.add_each("ramp", layer.ramp_entries,
                Syntax<IndexSet>{"RANGES", parse_ramp, ranges_syntax().spell}, "");
  keys.flag("glow", layer.glow, "");
  Shatter& shatter = pattern.shatter;
  keys.add("shatter", pattern.shattered, Syntax<std::string>{"FILE", with_slashes, std::identity()},
           "");
  keys.integer("pieces", shatter.pieces, 1, 500, "");
  keys.integer("stain", shatter.stain, 0, 32, "");
  keys.number("force", shatter.force, 0, 8, "");
  keys.number("gravity", shatter.gravity, 0.1, 8, "");
  keys.number("drag", shatter.drag, 0, 8, "");
  keys.number("spin", shatter.spin, 0, 8, "");
  keys.idle_if(
      "without a shatter", [&] { return pattern.shattered.empty(); }, shatter);
  keys.idle_if(
      "with a shatter", [&] { return !pattern.shattered.empty(); }, pattern.drift, pattern.height);
  keys.idle_if(
      "without a height", [&] { return pattern.height == 0; }, pattern.bevel, pattern.height_from,
      pattern.height_maps);
  return keys;
}

OptionList keys_of(Mask& mask) {
  OptionList keys;
  add_pattern_keys(keys, mask.pattern);
  keys.number("threshold", mask.threshold, 0, 1, "");
  keys.number("softness", mask.softness, 0, 1, "");
  keys.flag("invert", mask.invert, "");
  keys.idle_if(
      "without a threshold", [&] { return !mask.threshold; }, mask.softness);
  return keys;
}

class RecipeReader {
 public:
  /// Where a setting has a start and an end, the reader takes the end if `takes_ends`, and
  /// otherwise the start.
  RecipeReader(Warnings& warnings, bool takes_ends)
      : warnings_(warnings), takes_ends_(takes_ends) {}

  /// The line of a setting that changes with time, or 0.
  int animated_line() const { return animated_line_; }

  Recipe read(const TomlValue& file, const RangeNames& given) {
    Recipe recipe;
    const OptionList keys = keys_of(recipe);
    names_ = given;
    check_version(file, "a recipe");
    if (const TomlValue* ranges = file.find("ranges")) read_ranges(*ranges, given.defined);
    for (const TomlValue& value : file.items) {
      if (value.key == "layer") {
        for (const TomlValue& table : one_or_many(value)) add_layer(recipe, table);
      } else if (value.key == "variants" && value.type == Type::kArray) {
        name_variants(recipe, value);
      } else if (value.key != "version" && value.key != "ranges") {
        set(keys, value, "at the top of a recipe", "layer ranges version", value.key != "size");
      }
    }
    const auto has = [&](auto is_it) {
      return std::ranges::any_of(recipe.layers,
                                 [&](const RecipeLayer& layer) { return is_it(layer.pattern); });
    };
    const bool shatters = has([](const Pattern& own) { return !own.shattered.empty(); });
    const bool bursts = has([](const Pattern& own) { return own.burst_kind.has_value(); });
    if (recipe.size.area() == 0 && !shatters)
      throw Error("line 1: a recipe starts with its size, as size = [64, 64]");
    if (recipe.layers.empty()) throw Error("line 1: a recipe needs at least one [[layer]]");
    if (file.find("wrap") == nullptr && (shatters || bursts || recipe.origin)) recipe.wrap = {};
    if (bursts && !shatters && !recipe.origin && recipe.wrap == Axes{})
      recipe.origin = Anchor::kCenter;

    const TomlValue *frames = file.find("frames"), *loop = file.find("loop");
    if (animated_line_ != 0 && recipe.frames == 1)
      throw Error("line {}: this changes with time, so the recipe needs frames, as frames = 8",
                  animated_line_);
    if (loop != nullptr && recipe.loops && shatters)
      throw Error("line {}: a shatter cannot loop", loop->line);
    if (const int pictures = recipe.frames * recipe.variants;
        frames != nullptr &&
        (pictures > kMaxRecipePictures || recipe.size.area() * pictures > kMaxAnimatedPixels))
      throw Error(
          "line {}: the frames of all the variants are past the limit of {} pictures and {} pixels",
          frames->line, kMaxRecipePictures, kMaxAnimatedPixels);
    return recipe;
  }

 private:
  using Type = TomlValue::Type;

  template <class Work>
  void at_line(const TomlValue& value, Work work) const {
    try {
      work();
    } catch (const UsageError& error) {
      if (names_.is_provisional && dynamic_cast<const UnknownName*>(&error) != nullptr) return;
      throw Error("line {}: {}: {}", value.line, excerpt(value.key), error.message());
    }
  }

  // A start and an end look like [0, 1] for a number, and like [[0, 0], [8, 4]] for a pair.
  static bool has_start_and_end(const TomlValue& value) {
    return value.type == Type::kArray && value.items.size() == 2 &&
           (has_word(kAnimatedNumberKeys, value.key) ||
            (has_word(kAnimatedPairKeys, value.key) && value.items[0].type == Type::kArray));
  }

  // Sets the option that `value.key` names. `where` and `other_keys` word the error for an unknown
  // key, as in `reject_key`.
  void set(const OptionList& keys, TomlValue value, std::string_view where,
           std::string_view other_keys, bool may_animate = true) {
    Option* option = keys.find(value.key);
    if (option == nullptr) reject_key(value, where, keys, other_keys);
    if (value.key == "drift" || (may_animate && has_start_and_end(value)))
      animated_line_ = value.line;
    if (may_animate && has_start_and_end(value)) {
      TomlValue chosen = value.items[takes_ends_ ? 1 : 0];
      chosen.key = value.key;
      value = std::move(chosen);
    }
    at_line(value, [&] {
      for (const std::string& text : setting_of(*option, value).values) option->set(text);
    });
  }

  void read_ranges(const TomlValue& table, const NamedRanges& given) {
    expect_type(table, Type::kTable);
    for (const TomlValue& range : table.items) {
      if (std::ranges::count(given, range.key, &NamedRange::name) != 0) continue;
      at_line(range, [&] {
        names_.defined.push_back(
            parse_named_range(range.key + '=' + spell_value({}, range), names_));
      });
    }
  }

  static void name_variants(Recipe& recipe, const TomlValue& names) {
    if (names.items.empty() || std::ssize(names.items) > kMaxVariants)
      throw Error("line {}: variants: found {} names; expected 1 to {}", names.line,
                  names.items.size(), kMaxVariants);
    std::set<std::string> seen;
    for (const TomlValue& name : names.items) {
      expect_type(name, Type::kString);
      if (name.text.empty() || name.text != printable(name.text) ||
          name.text.find_first_of("/\\:*?\"<>|") != std::string::npos)
        throw Error("line {}: variants: \"{}\" cannot be part of a file's name", name.line,
                    excerpt(name.text));
      if (!seen.insert(to_lower(name.text)).second)
        throw Error("line {}: variants: \"{}\" is there twice", name.line, excerpt(name.text));
      recipe.variant_names.push_back(name.text);
    }
    recipe.variants = static_cast<int>(names.items.size());
  }

  void add_layer(Recipe& recipe, const TomlValue& table) {
    expect_type(table, Type::kTable);
    if (std::ssize(recipe.layers) == kMaxRecipeLayers)
      throw Error(
          "line {}: a recipe has at most {} layers; move some into another, and include that",
          table.line, kMaxRecipeLayers);
    RecipeLayer& layer = recipe.layers.emplace_back();
    const OptionList keys = keys_of(layer, names_);
    start_burst(layer.pattern, keys, table);
    for (const TomlValue& value : table.items) {
      if (value.key != "mask") {
        set(keys, value, "in a layer", "mask");
        continue;
      }
      for (const TomlValue& mask : one_or_many(value)) layer.masks.push_back(read_mask(mask));
    }
    check_pattern(layer.pattern, keys, table);
  }

  // A burst's kind decides the defaults of its other settings, so the kind is read first.
  void start_burst(Pattern& pattern, const OptionList& keys, const TomlValue& table) {
    if (const TomlValue* kind = table.find("burst")) set(keys, *kind, "", "");
    if (pattern.burst_kind) pattern.burst = burst_like(*pattern.burst_kind);
  }

  Mask read_mask(const TomlValue& value) {
    TomlValue table = value;
    if (value.type == Type::kString) {  // A string is short for a table of one key.
      table.items = {value};
      table.items[0].key = has_word("crevices ridges", value.text) ? "relief" : "picture";
    } else {
      expect_type(value, Type::kTable);
    }
    Mask mask;
    const OptionList keys = keys_of(mask);
    start_burst(mask.pattern, keys, table);
    for (const TomlValue& item : table.items) set(keys, item, "in a mask", "");
    check_pattern(mask.pattern, keys, table);
    return mask;
  }

  void check_pattern(Pattern& pattern, const OptionList& keys, const TomlValue& table) {
    std::vector<std::string> kinds;
    for (const TomlValue& value : table.items) {
      if (has_word("picture recipe color gradient noise relief burst shatter", value.key) &&
          !one_or_many(value).empty()) {
        kinds.push_back(value.key);
        pattern.line = value.line;
      }
      const Option* option = keys.find(value.key);
      if (const std::string why = option != nullptr ? keys.why_idle(*option) : ""; !why.empty())
        warnings_.push_back({Warning::Kind::kAdvice, fmt::format("line {}: {} does nothing {}",
                                                                 value.line, value.key, why)});
    }
    if (kinds.size() != 1) {
      throw Error(
          "line {}: a {} shows one picture, recipe, color, gradient, noise, relief, burst or "
          "shatter, and this has {}",
          table.line, table.key, kinds.empty() ? "none" : join(kinds, " and "));
    }
    if (kinds[0] == "shatter" && pattern.shattered.empty())
      throw Error("line {}: shatter needs a picture", pattern.line);
    if (pattern.gradient.size() == 1)
      throw Error("line {}: a gradient needs two colours or more, as [\"ffffff\", \"404040\"]",
                  pattern.line);
    if (pattern.size && !pattern.color && pattern.gradient.empty())
      throw Error(
          "line {}: only a color or a gradient takes a size; a part has its own, and noise a scale",
          pattern.line);
  }

  RangeNames names_;
  Warnings& warnings_;
  bool takes_ends_;
  int animated_line_ = 0;
};

}  // namespace

Recipe read_recipe(ByteView bytes, const RangeNames& names, Warnings& warnings) {
  const TomlValue file = decode_toml(bytes);
  RecipeReader starts(warnings, false);
  Recipe recipe = starts.read(file, names);
  Warnings repeated_warnings;
  if (starts.animated_line() != 0)
    recipe.ending =
        std::make_shared<Recipe>(RecipeReader(repeated_warnings, true).read(file, names));
  return recipe;
}

}  // namespace palkiln
