#pragma once

#include <memory>

#include "palkiln/bake/layer.h"
#include "palkiln/image/figure.h"
#include "palkiln/image/holes.h"

namespace palkiln {

/// What a job knows of its pictures besides the options.
struct BakeContext {
  std::optional<Origin> default_origin;  ///< For a picture that has none, and is given none.
  /// Gives its colours to pictures that have only indices. Otherwise those are the palette's.
  std::optional<Palette> input_palette;
  /// A project's knowledge of the palette's earlier states. A Baker that is given none starts one.
  std::shared_ptr<const PaletteHistory> history;
};

/// A picture that is ready to be matched, by any metric and dither.
struct Prepared {
  std::vector<Layer> layers;
  RgbaImage glow;  ///< Empty, or as large as the layers, and opaque where pixels get fullbrights.
  /// Of a render with passes: what each pixel of its one layer shows.
  std::optional<Figure> figure;
  std::shared_ptr<const OwnIndices> own;
  std::vector<std::vector<IndexedImage>>
      own_mips;    ///< The file's smaller levels, if they still fit.
  int levels = 1;  ///< How many levels to make unless the options say.
  KeyWish key;
  Warnings warnings;
};

/// True if the options change a picture's tone, size, sharpness or alpha.
bool is_adjusted(const ConvertOptions& options);

/// Throws UsageError if an option is out of range, or contradicts another.
void check_options(const ConvertOptions& options);

/// Everything that happens to a picture before it is matched: its indices are paired with the
/// palette's entries, and it is placed, keyed, toned, scaled and sharpened. `glow_mask` is empty,
/// or as large as the picture and light where pixels are to be fullbrights. Requires a history.
Prepared prepare(Picture picture, RgbaImage glow_mask, const Palette& palette,
                 const ConvertOptions& options, const BakeContext& context);

/// The same for work in true colour, where an indexed picture shows its own colours, or in a
/// project those that its entries have now. Throws Error if it has none and no `palette` is given;
/// without that, the key of `stand_in` makes holes.
Prepared prepare_colors(Picture picture, const std::optional<Palette>& palette,
                        const ConvertOptions& options, const Palette& stand_in,
                        BakeContext context);

}  // namespace palkiln
