#pragma once

#include <optional>
#include <span>

#include "palkiln/image/image.h"
#include "palkiln/image/row_stream.h"
#include "palkiln/quantize/dither.h"
#include "palkiln/quantize/matcher.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// Turns pictures into indices of one palette's usable entries. Thread-safe; it gets quicker as it
/// goes, so keep one for a whole batch.
///
/// Holes become the palette's transparent index or, if it has none, the result's `holes`. In a
/// picture without alpha, ff00ff is a hole if that is the transparent entry's colour.
class Quantizer {
 public:
  /// Throws Error if the palette has no usable entry.
  explicit Quantizer(Palette palette, const QuantizeOptions& options = {});

  const Palette& palette() const { return palette_; }
  const QuantizeOptions& options() const { return options_; }
  Keying keying(bool has_alpha) const;

  IndexedImage quantize(const RgbaImage& image) const;
  /// Never dithers.
  IndexedImage quantize(const RowStream& rows) const;

  /// For a picture with a colour table of its own, which must cover its indices. An index whose
  /// colour is the palette's at that index is kept, as equal entries can mean different things.
  IndexedImage requantize(const IndexedImage& image, std::span<const Rgba8> colors) const;

  /// Matches anew, among the fullbrights, the solid pixels where `mask` has an alpha above half.
  /// Requires pictures of one size. Throws Error if the palette has no fullbright.
  void add_glow(const RgbaImage& image, const RgbaImage& mask, IndexedImage& result) const;

 private:
  IndexedImage blank(Size size, std::optional<Point> origin) const;
  void match_row(std::span<const Rgba8> pixels, const Keying& keying, int y,
                 IndexedImage& result) const;

  Palette palette_;
  QuantizeOptions options_;
  Matcher matcher_;
  std::optional<ErrorFeedback> feedback_;  // For a dither.
};

}  // namespace palkiln
