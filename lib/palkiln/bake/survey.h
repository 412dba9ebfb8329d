#pragma once

#include <optional>
#include <span>
#include <vector>

#include "palkiln/quantize/keying.h"
#include "palkiln/values.h"

namespace palkiln {

/// Looks at a picture's rows as they pass, for signs that its holes will not be as they were meant.
class Survey {
 public:
  /// `doubts_key` is true if the palette's key was only guessed from its colour.
  Survey(Size size, const Palette& palette, bool doubts_key);

  /// Takes the rows from top to bottom.
  void see(int y, std::span<const Rgba8> pixels);

  /// The colour of the palette's key, if the picture stands on a backdrop of that colour which
  /// `keying` does not wholly remove. That happens when a lossy save has blurred the backdrop, or
  /// when the file has an alpha channel that it does not use.
  std::optional<Srgb8> backdrop_to_cut(const Keying& keying) const;

  /// Warnings about the holes of `result`, which is the matched picture. `keys` are the colours
  /// that were made holes. Throws Error if the palette's key is a guess, and the picture paints
  /// with it.
  Warnings findings(const IndexedImage& result, std::span<const std::optional<Srgb8>> keys) const;

  /// If the picture has only the palette's exact colours: a colour in it that the palette has only
  /// as a fullbright.
  std::optional<Srgb8> painted_fullbright() const {
    return entries_.empty() ? std::nullopt : painted_fullbright_;
  }

 private:
  void see_palette_colors(std::span<const Rgba8> pixels);
  void see_key(int y, std::span<const Rgba8> pixels);
  bool has_backdrop() const { return has_figure_ && 2 * backdrop_on_border_ > border_; }

  Size size_;
  bool is_blank_ = true, is_opaque_ = true;  // Every alpha so far is 0, or 255.

  // The colour of a top corner, if that is a colour which artists use for holes.
  std::optional<Rgba8> backdrop_;
  std::size_t border_ = 0, backdrop_on_border_ = 0;
  bool has_figure_ = false;  // Some pixel is not the backdrop.
  bool is_blurred_ = false;  // Some pixels are nearly, but not exactly, the backdrop's colour.

  std::optional<Srgb8> key_;  // The colour of the palette's key, if that is plainly one.
  std::optional<std::uint8_t> guessed_key_;
  // The guessed key lies in the middle of the palette. A real key is usually first or last.
  bool is_key_amid_colors_ = false;
  bool shows_key_ = false, has_key_on_border_ = false;

  // The palette's colours, each with whether it glows. Empty if the palette has no fullbrights, and
  // emptied as soon as a pixel has a colour that the palette lacks.
  std::vector<std::pair<Srgb8, bool>> entries_;
  bool is_sorted_ = false;
  std::optional<Srgb8> painted_fullbright_;
};

}  // namespace palkiln
