#pragma once

#include <optional>
#include <variant>

#include "palkiln/formats/picture.h"
#include "palkiln/image/adjust.h"
#include "palkiln/options/options.h"
#include "palkiln/quantize/quantizer.h"

namespace palkiln {

enum class Anchor { kCenter, kBottomCenter };

/// In the source's pixels.
using Origin = std::variant<Point, Anchor>;

/// A factor, or the size itself.
using Scale = std::variant<double, Size>;

/// What is done to a true-colour picture before it is matched, in this order.
struct Adjustments {
  Tone tone;
  Scale scale = 1.0;
  double pixel_aspect = 1;  ///< A pixel's height over its width, where it is shown.
  double sharpen = 0;

  bool operator==(const Adjustments&) const = default;
};

/// Everything that happens to a picture between its file and its indices, in this order.
struct BakeOptions {
  ReadOptions read;
  std::optional<Origin> origin;       ///< The file's own, if not given.
  std::optional<Origin> last_origin;  ///< If the file has none either.
  std::optional<Srgb8> color_key;     ///< Makes a hole.
  Adjustments adjust;
  QuantizeOptions quantize;
  Path glow;  ///< A mask; if empty, the `_glow` picture beside the source.
  bool despeckle = false;
  std::optional<int> outline;  ///< An index.
  bool trim = false;
  std::optional<int> mips;  ///< Levels, as far as the size allows; the file's own if not given.
};

/// Leaves out `--metric`, which a job may also apply to a colormap, or vary itself.
void add_bake_options(OptionList& list, BakeOptions& options);

// Two parts of those.
void add_adjustment_options(OptionList& list, BakeOptions& bake);
void add_read_options(OptionList& list, ReadOptions& options);

/// `--mips N|all`.
void add_mips_option(OptionList& list, std::optional<int>& mips);

/// Throws UsageError if the options contradict each other or the palette.
void check_bake_options(const BakeOptions& options, const Palette& palette);

/// A warning for each option that the others leave without effect.
std::vector<std::string> idle_options(const BakeOptions& options);

}  // namespace palkiln
