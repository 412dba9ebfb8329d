#include "palkiln/options/recipe_keys.h"

#include <array>

#include "palkiln/base/error.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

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
  keys.idle_if("direction", "without a gradient", [&] { return pattern.gradient.empty(); });
  keys.idle_if("scale", "without noise", [&] { return !pattern.noise; });
  keys.idle_if("octaves", "without fractal noise",
               [&] { return pattern.noise != NoiseKind::kFractal; });
  keys.idle_if("count gap", "without place = \"scatter\"",
               [&] { return pattern.place != Placing::kScatter; });
  keys.idle_if("at", "with place = \"scatter\"",
               [&] { return pattern.place == Placing::kScatter; });
  keys.idle_if("flip", "with place = \"mirror\"",
               [&] { return pattern.place == Placing::kMirror; });
  keys.idle_if("cell", "without place = \"grid\" or \"bond\"", [&] {
    return pattern.place == Placing::kOnce || pattern.place == Placing::kScatter;
  });
  keys.idle_if(
      "place at cell count gap chance vary flip bevel height-map",
      "without a part: a picture, a recipe, or a colour or gradient with a size",
      [&, is_paint] { return pattern.noise || pattern.relief || (is_paint() && !pattern.size); });
}

}  // namespace

OptionList keys_of(Recipe& recipe) {
  OptionList keys;
  keys.add("size", recipe.size, extent_syntax(), "");
  keys.integer("seed", recipe.seed, 0, kLargestSeed, "");
  keys.integer("variants", recipe.variants, 1, kMaxVariants, "");
  keys.choice("wrap", recipe.wrap, kAxesNames, "");
  keys.number("light", recipe.light.degrees, -360, 360, "");
  keys.number("highlights", recipe.light.highlights, 0, 3, "");
  keys.number("shadows", recipe.light.shadows, 0, 3, "");
  keys.number("occlusion", recipe.light.occlusion, 0, 3, "");
  return keys;
}

OptionList keys_of(RecipeLayer& layer, const NamedRanges& ranges) {
  OptionList keys;
  Pattern& pattern = layer.pattern;
  add_pattern_keys(keys, pattern);
  keys.number("height", pattern.height, -16, 16, "");
  keys.integer("bevel", pattern.bevel, 0, 32, "");
  keys.choice("height-from", pattern.height_from, kHeightSourceNames, "");
  keys.add_each("height-map", pattern.height_maps,
                Syntax<std::string>{"FILE", with_slashes, std::identity()}, "");
  keys.number("opacity", layer.opacity, 0, 1, "");
  keys.choice("blend", layer.blend, kBlendingNames, "");
  keys.number("darkest", layer.darkest, 0, 1, "");
  keys.number("lightest", layer.lightest, 0, 1, "");
  const auto parse_ramp = [&ranges](std::string_view text) {
    return IndexSet::parse(expand_names(text, ranges));
  };
  keys.add_each("ramp", layer.ramp_entries,
                Syntax<IndexSet>{"RANGES", parse_ramp, ranges_syntax().spell}, "");
  keys.flag("glow", layer.glow, "");
  keys.idle_if("bevel height-from height-map", "without a height",
               [&] { return pattern.height == 0; });
  return keys;
}

OptionList keys_of(Mask& mask) {
  OptionList keys;
  add_pattern_keys(keys, mask.pattern);
  keys.number("threshold", mask.threshold, 0, 1, "");
  keys.number("softness", mask.softness, 0, 1, "");
  keys.flag("invert", mask.invert, "");
  keys.idle_if("softness", "without a threshold", [&] { return !mask.threshold; });
  return keys;
}

}  // namespace palkiln
