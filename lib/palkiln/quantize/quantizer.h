#pragma once

#include <optional>
#include <span>

#include "palkiln/image/image.h"
#include "palkiln/image/row_stream.h"
#include "palkiln/quantize/diffusion_dither.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/quantize/ordered_dither.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// Turns pictures into indices of one palette's usable entries. Thread-safe. It remembers its
/// matches, so keep one Quantizer for a whole batch.
///
/// The holes of each result are in its mask (see image/holes.h).
class Quantizer {
 public:
  /// Throws Error if the palette has no usable entry.
  explicit Quantizer(const Palette& palette, const QuantizeOptions& options = {})
      : Quantizer(palette, options, palette.matchable(), palette.glowing() - palette.reserved) {}

  /// Matches ordinary pixels to the entries `plain`, and those under a glow mask to `glowing`.
  Quantizer(Palette palette, const QuantizeOptions& options, const IndexSet& plain,
            const IndexSet& glowing);

  const Palette& palette() const { return palette_; }
  const QuantizeOptions& options() const { return options_; }
  std::uint8_t nearest(Srgb8 color) const { return matcher_.nearest(color); }

  IndexedImage quantize(const RgbaImage& image, const Keying& keying = {}) const;

  /// Gives the same indices as for a picture in memory. Where the dither allows, it matches each
  /// row as the row is decoded.
  IndexedImage quantize(const RowStream& rows, const Keying& keying = {}) const;

  /// Matches anew, among the fullbrights, the solid pixels where `mask` has an alpha above half.
  /// Requires pictures of one size. Throws Error if the palette has no fullbright.
  void add_glow(const RgbaImage& image, const RgbaImage& mask, IndexedImage& result) const;

 private:
  Palette palette_;
  QuantizeOptions options_;
  IndexSet glowing_;
  Matcher matcher_;
  std::optional<OrderedDither> ordered_;
  std::optional<DiffusionDither> diffusion_;
};

}  // namespace palkiln
