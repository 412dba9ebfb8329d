#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/compose/surface.h"
#include "palkiln/options.h"

namespace palkiln {

inline constexpr int kMaxRecipeSide = 2048;
inline constexpr int kMaxVariants = 1000;
inline constexpr int kMaxFrames = 256;
inline constexpr int kMaxRecipeLayers = 64;
inline constexpr int kMaxRecipeDepth = 8;
inline constexpr int kMaxScatterCount = 10'000;
/// The most pixels that a recipe's parts may have together.
inline constexpr std::size_t kMaxPartPixels = std::size_t{1} << 24;

/// The most pictures, and the most pixels, that all frames of all variants of a recipe may come to.
inline constexpr int kMaxRecipePictures = 10'000;
inline constexpr std::size_t kMaxAnimatedPixels = std::size_t{1} << 30;

struct Axes {
  bool x = false, y = false;
  bool operator==(const Axes&) const = default;
};

enum class NoiseKind { kFractal, kCellular, kCracks };
enum class ReliefKind { kCrevices, kRidges };
enum class Placing { kOnce, kTile, kMirror, kScatter, kGrid, kBond };
enum class GradientWay { kDown, kRight };
enum class HeightSource { kOutline, kLightness };

enum class BurstKind { kExplosion, kFlash, kTeleport, kBolt };

/// A field of energy around a point. Lengths are shares of its radius.
struct Burst {
  std::optional<Size> radius;  ///< Half the recipe's size, if not given.
  double core = 0.9, heat = 1, roughness = 0.8;
  int rays = 0;
  double ray_length = 1, ring = 0;
  int sparks = 0;
};

/// The settings that a kind of burst starts from.
Burst burst_like(BurstKind kind);

/// How a sprite is blown to pieces. Each factor is 1 by default.
struct Shatter {
  std::optional<int> pieces;  ///< By the sprite's size, if not given.
  int stain = 3;              ///< How many pixels deep the cut edges take the layer's ramp.
  double force = 1, gravity = 1, drag = 1, spin = 1;
};

/// The frames of a part. A part that is a still picture has one frame.
using PartFrames = std::vector<std::shared_ptr<const Surface>>;

/// What a layer or a mask shows, and where. The fields are the keys of docs/recipes.md.
struct Pattern {
  // A pattern has exactly one of these eight sources.
  std::vector<std::string> pictures, recipes;
  std::optional<Srgb8> color;
  std::vector<Srgb8> gradient;
  std::optional<NoiseKind> noise;
  std::optional<ReliefKind> relief;
  std::optional<BurstKind> burst_kind;
  std::string shattered;

  Burst burst;
  Shatter shatter;
  Point drift;
  int churn = 1;

  GradientWay direction = GradientWay::kDown;
  Size scale{16, 16};
  int octaves = 4;

  std::optional<Size> size;  ///< If set, a colour or a gradient is drawn as a part of this size.
  Placing place = Placing::kOnce;
  std::optional<Point> at;
  std::optional<Size> cell;
  int count = 1, gap = 0;
  double chance = 1, vary = 0;
  Axes flip;
  std::optional<Axes> wrap;  ///< If not given, the recipe's `wrap` applies.

  double height = 0;
  int bevel = 0;
  HeightSource height_from = HeightSource::kOutline;
  std::vector<std::string> height_maps;

  int seed = 0;
  /// The pattern's line in the recipe file, for messages.
  int line = 0;

  /// The loaded `pictures`, or each variant of the loaded `recipes`. The recipe's loader fills this
  /// in.
  std::vector<PartFrames> parts;
  /// The origin of the `shattered` sprite, which is loaded as the only part.
  std::optional<Point> sprites_origin;
  /// The loaded `height_maps`: none, one for all the parts, or one for each part.
  std::vector<Surface> drawn_heights;
};

struct Mask {
  Pattern pattern;
  std::optional<double> threshold;
  double softness = 0;
  bool invert = false;
};

struct RecipeLayer {
  Pattern pattern;
  std::vector<Mask> masks;
  double opacity = 1;
  Blending blend = Blending::kNormal;
  double darkest = 0, lightest = 1;
  std::vector<IndexSet> ramp_entries;  ///< The variants take them in turn.
  std::vector<const RampInks*> ramps;  ///< `ramp_entries`, in the palette's colours.
  bool glow = false;
  /// A burst's hottest texels stay plain white and do not glow, because the layer's ramps have no
  /// fullbrights.
  bool stays_white = false;
};

struct Lighting {
  double degrees = 135;  ///< Where it comes from: 0 is the right, and 90 above.
  double highlights = 1, shadows = 1, occlusion = 1;
};

struct Recipe {
  Size size;
  int seed = 0;
  int variants = 1;
  std::vector<std::string> variant_names;  ///< Empty if the variants are only numbered.
  int frames = 1;
  bool loops = false;
  std::optional<Origin> origin;
  Axes wrap{true, true};
  Lighting light;
  std::vector<RecipeLayer> layers;  ///< From the bottom up.

  /// The same recipe with the end value of each number that is given as a start and an end; null if
  /// no number is. Its parts and ramps are not loaded.
  std::shared_ptr<Recipe> ending;
  /// Owns the ramps to which its layers and parts point.
  std::shared_ptr<std::list<std::pair<IndexSet, RampInks>>> ramp_store;
};

}  // namespace palkiln
