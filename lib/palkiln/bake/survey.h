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
  /// `doubts_key` says that nothing but its colour makes the palette's key one.
  Survey(Size size, const Palette& palette, bool doubts_key);

  /// Takes the rows from top to bottom.
  void see(int y, std::span<const Rgba8> pixels);

  /// The colour of the palette's key, if the picture stands on a backdrop of it that `keying` does
  /// not wholly remove: because a lossy save has blurred it, or an unused alpha channel hides it.
  std::optional<Srgb8> backdrop_to_cut(const Keying& keying) const;

  /// `result` is what the picture was matched to. The colours in `keys` were made holes. Throws
  /// Error if the palette's key is a guess, and the picture paints with it.
  Warnings findings(const IndexedImage& result, std::span<const std::optional<Srgb8>> keys) const;

  /// In a picture that has only the palette's exact colours, one that is only among its
  /// fullbrights.
  std::optional<Srgb8> painted_fullbright() const {
    return entries_.empty() ? std::nullopt : painted_fullbright_;
  }

 private:
  void see_numbers(std::span<const Rgba8> pixels);
  void see_key(int y, std::span<const Rgba8> pixels);
  bool has_backdrop() const { return has_figure_ && 2 * backdrop_on_border_ > border_; }

  Size size_;
  bool is_blank_ = true, is_opaque_ = true;  // Every alpha so far is 0, or 255.

  std::optional<Rgba8> backdrop_;  // A top corner, if it has a colour that is used for holes.
  std::size_t border_ = 0, backdrop_on_border_ = 0;
  bool has_figure_ = false;  // Anything but the backdrop.
  bool is_blurred_ = false;  // Some pixels are nearly the palette's key.

  std::optional<Srgb8> key_;  // The colour of the palette's key, if that is plainly one.
  std::optional<std::uint8_t> guessed_key_;
  bool is_key_amid_colors_ = false;  // Keys are first or last in a palette.
  bool shows_key_ = false, has_key_on_border_ = false;

  // The palette's colours, each with whether it glows. Empty if there are no
  // fullbrights, and once a pixel has had another colour.
  std::vector<std::pair<Srgb8, bool>> entries_;
  bool is_sorted_ = false;
  std::optional<Srgb8> painted_fullbright_;
};

}  // namespace palkiln
