#pragma once

#include <memory>

#include "palkiln/bake/layer.h"
#include "palkiln/image/figure.h"
#include "palkiln/image/holes.h"

namespace palkiln {

/// What a job knows of its pictures besides the options.
struct BakeContext {
  /// For a picture that has no origin, and is given none by the options.
  std::optional<Origin> default_origin;
  /// The palette that pictures of bare indices were made with. If unset, they are taken to use the
  /// Baker's palette.
  std::optional<Palette> input_palette;
  /// A project's knowledge of the palette's earlier states. If this is null, a Baker makes a
  /// history that knows only the present state.
  std::shared_ptr<const PaletteHistory> history;
};

/// A picture that is ready to be matched, by any metric and dither.
struct Prepared {
  std::vector<Layer> layers;
  RgbaImage glow;  ///< Empty, or as large as the layers, and opaque where pixels get fullbrights.
  /// For a render with passes: what each pixel of its one layer shows.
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

/// As `prepare`, for work in true colour. An indexed picture shows its own colours, or in a project
/// the present colours of its entries. Throws Error if the picture has no colours and no `palette`
/// is given. Without a `palette`, the key of `stand_in` makes holes.
Prepared prepare_colors(Picture picture, const std::optional<Palette>& palette,
                        const ConvertOptions& options, const Palette& stand_in,
                        BakeContext context);

}  // namespace palkiln
