// The options that the library takes. Each field has the name and the meaning of its command-line
// flag.
#pragma once

#include <filesystem>
#include <variant>

#include "palkiln/values.h"

namespace palkiln {

enum class AlphaMode { kStraight, kPremultiplied };
enum class Anchor { kCenter, kBottomCenter };

/// The point by which a sprite is placed, in the source's pixels.
using Origin = std::variant<Point, Anchor>;

/// A factor from 0.001 to 1000, or the new size itself.
using Scale = std::variant<double, Size>;

/// How the pixels under a scaled pixel give it a colour.
enum class Filter {
  kArea,  ///< Their mean, in linear light.
  /// The colour that covers most of the scaled pixel, or that of a thin line which runs through it.
  kCrisp,
};

enum class Dither {
  kNone,
  kBayer,      ///< Mixes the two entries on either side of the colour, by a matrix.
  kPattern,    ///< Mixes entries whose light averages to the colour, and orders them by a matrix.
  kDiffusion,  ///< Floyd-Steinberg. It crawls in an animation.
};

/// How to keep the look of half-transparent pixels, which a threshold would make solid or holes.
enum class SoftAlpha {
  kStipple,   ///< As a still pattern of holes.
  kAdditive,  ///< As a darker colour, for drawing with an additive table.
};

/// Ties the materials of a render to ramps.
struct MaterialTie {
  std::string name;  ///< May be a glob.
  /// If there are several ramps, each unlit colour of the material takes the ramp that suits it
  /// best. With none, the material is matched by colour, as a picture without materials is.
  std::vector<IndexSet> ramps;
};

/// A value for `outline`: each outline pixel takes a dark entry of the ramp that it touches.
inline constexpr int kOutlineInRamp = -1;

/// Everything that happens to a picture between its file and its indices, in this order.
struct ConvertOptions {
  // Reading.
  std::string input_format;        ///< For a file whose bytes do not show its format.
  std::optional<Size> input_size;  ///< For a file of bare indices, which does not state it.
  std::string layer;               ///< A layer's name, or a layer's or frame's number from 0.
  std::string input_colorspace;    ///< Overrides what the file says.
  std::optional<AlphaMode> alpha;  ///< Overrides what the format implies.

  // Preparing.
  std::optional<Origin> origin;    ///< If not given, the picture keeps its own.
  std::optional<Srgb8> color_key;  ///< Pixels of this colour become holes.
  double exposure = 0;             ///< In stops, on linear light: -16 to 16.
  double contrast = 1;             ///< A factor on the encoded values, about their middle: 0 to 16.
  double saturation = 1;           ///< A factor on Oklab chroma: 0 to 16.
  Scale scale = 1.0;
  double pixel_aspect = 1;  ///< A pixel's height over its width where it is shown: 0.1 to 10.
  /// For scaling and for mip levels. If not given, indexed art is scaled with kCrisp, and all else
  /// is filtered with kArea.
  std::optional<Filter> filter;
  double sharpen = 0;  ///< 0 to 16; 0.5 is mild.
  std::optional<SoftAlpha> soft_alpha;

  // Matching.
  Metric metric = Metric::kOklabTuned;
  int alpha_threshold = 128;  ///< From 0 to 255. Alpha below this makes a hole.
  /// Pixels are matched to these entries alone. Ordinary pixels get fullbrights only if the set
  /// holds nothing else.
  std::optional<IndexSet> only;
  bool keep_indices = false;  ///< An indexed picture keeps every index, whatever colour it had.
  /// An indexed picture's pixels keep their colours, and do not follow entries that were
  /// recoloured.
  bool keep_colors = false;
  /// For an indexed picture that was made with an earlier palette: where its entries are in the
  /// present one. An empty TO means that the entries were removed.
  std::vector<RampPair> map;
  Dither dither = Dither::kNone;
  double dither_strength = 1;  ///< From 0 to 1.
  bool wrap = false;           ///< The picture is a tile, whose opposite edges meet.
  /// The glow mask: a picture that is light where pixels are to be fullbrights. If this is empty
  /// and the palette has fullbrights, the file NAME uses NAME_glow from the same folder, if that
  /// exists.
  std::filesystem::path glow;

  // Finishing.
  bool despeckle = false;      ///< Removes lone pixels.
  std::optional<int> outline;  ///< The index to draw around the sprite, or kOutlineInRamp.
  bool trim = false;           ///< Cuts off empty borders; the origin keeps the sprite in position.
  /// How many levels to make, counting the full size, as far as the size allows. If not given, a
  /// texture keeps the levels that it has.
  std::optional<int> mips;
  std::vector<RampPair> swap;  ///< In every level, each FROM turns into its TO by lightness.

  // For frames from the Blender add-on, which record each pixel's material.
  std::vector<MaterialTie> material;  ///< Where several ties fit a material, the last counts.
  std::optional<int> tones;  ///< The most entries of its ramp that a material gets: 1 to 256.
  bool lines = false;        ///< Draws a line where one part passes in front of another.
};

/// How the width and height are stored in front of bare indices, if at all. They are little-endian.
enum class RawHeader { kNone, kU16, kU32 };

/// Choices that some formats offer. Asking a format for one that it lacks is a UsageError.
struct WriteOptions {
  bool column_major = false;
  RawHeader raw_header = RawHeader::kNone;
  bool tall_patches = false;   ///< Allows Doom patches that only source ports can draw.
  std::filesystem::path path;  ///< Where the bytes will go. A C array is named after it.
  bool centered = false;       ///< A Build tile's origin is stored for drawing by its centre.
};

enum class Solver {
  kNearest,  ///< Each cell alone takes the entry nearest to its target.
  kRamp,     ///< Columns are chosen whole, to keep their hue and detail and never to brighten.
};

inline constexpr double kUsualHueShift = 16;

struct ColormapOptions {
  int shades = 32;  ///< Rows, 2 to 256.
  Metric metric = Metric::kOklabTuned;
  Solver solver = Solver::kRamp;
  /// The most that a shade turns toward `shadow_hue`: 0 to 180 degrees. If neither this nor
  /// `shadow_hue` is given, a named ramp darkens as it was drawn, and any other colour turns by
  /// kUsualHueShift.
  std::optional<double> hue_shift;
  /// An Oklab hue: 0 to 360 degrees. If not given, the one that the palette's ramps turn toward.
  std::optional<double> shadow_hue;
  Srgb8 fade = kBlack;  ///< What distance turns every colour into.
  /// A colour in one of these ramps darkens only within that ramp, or to the entry nearest to
  /// `fade`.
  std::vector<IndexSet> ramps;

  /// How hard the ramp solver works to keep similar colours apart, and in order, as they darken: 0
  /// to 16. At 0 no column depends on another.
  double keep_detail = 1;

  /// As the colours of each FROM darken they pass into its TO, at their own lightness.
  std::vector<RampPair> shade_into;

  double light_curve = 1;  ///< Row r of N has the light ((N - r) / N) to this power: 0.1 to 10.
  double ambient = 0;      ///< The share of light that is left in the dark: 0 to 1.
  Srgb8 light = kWhite;    ///< Every colour is first multiplied by this colour.

  /// 2 makes two sets of rows, one below the other, for alternate pixels of a chessboard. A cell's
  /// two entries mix to its shade, and the first is never the darker.
  int phases = 1;

  /// The art that the ramp solver should suit. Without any, the solver guesses which colours lie
  /// side by side.
  ArtCensus art;

  bool operator==(const ColormapOptions&) const = default;
};

enum class BlendMode { kAlpha, kAdd, kMultiply };

struct BlendOptions {
  BlendMode mode = BlendMode::kAlpha;
  /// The foreground's opacity, from 0 to 1. If not given: 0.66 for kAlpha, and otherwise 1.
  std::optional<double> opacity;
  Metric metric = Metric::kOklabTuned;
};

}  // namespace palkiln
