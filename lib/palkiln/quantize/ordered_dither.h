#pragma once

#include <array>
#include <span>
#include <vector>

#include "palkiln/base/pages.h"
#include "palkiln/image/image.h"
#include "palkiln/quantize/mixer.h"
#include "palkiln/quantize/quantize_options.h"

namespace palkiln {

/// The 4x4 Bayer matrix, as thresholds between 0 and 1.
double bayer_threshold(Point at);

/// A render has far too many colours to work out a mix for each. This grid has a mix for every
/// third value of each channel. It makes the mixes as they are needed, and keeps them for all
/// pictures and threads.
class MixGrid {
 public:
  /// `matcher` chooses among `entries`, and must outlive this.
  MixGrid(const Palette& palette, const IndexSet& entries, const Matcher& matcher,
          const QuantizeOptions& options);

  /// For each of `colors`, writes the entry that its mix has at the matching rank of `ranks`.
  /// Requires spans of equal length.
  void pick(std::span<const Rgba8> colors, std::span<const std::uint8_t> ranks,
            std::span<std::uint8_t> indices) const;

 private:
  // One bit for each entry.
  using EntryBits = std::array<std::uint64_t, kPaletteSize / 64>;

  PatternMix mix(Srgb8 color) const;
  EntryBits shortlist_at(int r, int g, int b) const;

  Mixer mixer_;
  std::vector<Rgba8> colors_;
  std::vector<std::uint8_t> entries_;  // Without repeats of a colour.
  Pages states_, mixes_, shortlists_;
};

/// The Bayer and the pattern dither. Thread-safe.
///
/// A pixel's index depends only on its colour and its position relative to the origin. So what
/// stands still in an animation stays still, and rows can be dithered in any order.
class OrderedDither {
 public:
  /// `matcher` chooses among `entries`, and must outlive this.
  OrderedDither(const Palette& palette, const IndexSet& entries, const Matcher& matcher,
                const QuantizeOptions& options);

  /// Dithers part of a row that begins at `start`, counted from the origin. `indices` holds the
  /// pixels as they were matched without dither. Holes stay, and so do colours that the palette
  /// has. `holes` is empty if there are none; otherwise the spans are of equal length.
  void apply(Point start, std::span<const Rgba8> pixels, std::span<const std::uint8_t> holes,
             std::span<std::uint8_t> indices) const;

 private:
  std::vector<Rgba8> entries_;
  MixGrid grid_;
};

}  // namespace palkiln
