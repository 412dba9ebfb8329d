#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "palkiln/bake/own_indices.h"
#include "palkiln/bake/survey.h"
#include "palkiln/image/adjust.h"
#include "palkiln/image/crisp.h"
#include "palkiln/image/picture.h"
#include "palkiln/quantize/quantizer.h"

namespace palkiln {

/// One layer of a picture: as rows that are still to be decoded, as indices, or in true colour,
/// whichever the steps so far have needed.
class Layer {
 public:
  /// The layers of `picture`, at full size. `own` says what becomes of its indices, if it has any.
  static std::vector<Layer> split(Picture picture, const std::shared_ptr<const OwnIndices>& own,
                                  const Palette& palette, const ConvertOptions& options);

  /// Fills in `colors()`. Until then, a layer may hold only indices or undecoded rows.
  void expand();

  /// Sets the origin to `given`; or, if the layer has none of its own, to `fallback`.
  void set_origin(const std::optional<Origin>& given, const std::optional<Origin>& fallback);

  /// Turns the pixels of this colour into holes, with any rim that a lossy save has left of it.
  void cut_color(Srgb8 key, const Palette& palette);

  /// The colour of a backdrop that the survey has found, and that must still be cut out. For
  /// undecoded rows this is known only after `match`.
  std::optional<Srgb8> backdrop_to_cut() const;

  /// Applies the options for tone, size, sharpness and soft alpha. If the crisp filter scaled the
  /// layer, returns the filter's picks.
  Picks adjust(const ConvertOptions& options, const Palette& palette);

  /// Gives a pixel of an adjusted layer this colour, and makes it solid.
  void set_color(Point at, Srgb8 color) { colors_.at(at.x, at.y) = with_alpha(color); }

  /// Matches the layer to the palette. A pixel of an indexed picture keeps its entry as long as it
  /// has that entry's colour, since two equal entries can mean different things to a game. A pixel
  /// that glowed goes on glowing.
  IndexedImage match(const Quantizer& quantizer) const;

  /// Warnings for whatever looks like a mistake in the holes of `matched`, the result of `match`.
  Warnings check_holes(const IndexedImage& matched) const;

  /// A warning if the picture is painted in the palette's exact colours, among them a fullbright,
  /// and `matched` has no fullbright.
  Warnings check_fullbrights(const IndexedImage& matched, const Palette& palette) const;

  /// The layer in true colour; empty until a step has needed it.
  const RgbaImage& colors() const { return colors_; }

  /// The layer in true colour, whether or not it has been expanded.
  RgbaImage to_colors() const;
  /// The rule that says which pixels of `colors()` are holes.
  const Keying& keying() const { return keying_; }

 private:
  explicit Layer(Keying keying) : keying_(keying) {}

  template <class IsHole>
  void cut_where(IsHole is_hole);
  void survey_colors(const Palette& palette, bool doubts_key);
  RgbaImage own_glow(const Palette& palette) const;
  void restore_indices(IndexedImage& result) const;

  Keying keying_;
  std::vector<std::optional<Srgb8>> cut_colors_;
  std::shared_ptr<Survey> survey_;  // Shared with `rows_`, which feeds it.
  bool is_exposed_ = false;
  RgbaImage colors_;
  std::optional<RowStream> rows_;

  // Of an indexed picture.
  std::shared_ptr<const OwnIndices> own_;
  IndexedImage indices_;  // As in the file. Only the crisp filter scales them.
  bool keeps_indices_ = false;
  RgbaImage glow_;  // After `adjust`: the mask of the pixels that were fullbrights, if any were.
};

inline Tone tone_of(const ConvertOptions& options) {
  return {options.exposure, options.contrast, options.saturation};
}

/// The size that `options` give a picture. Throws Error if that is past the limit.
Size scaled_size(Size size, const ConvertOptions& options);

}  // namespace palkiln
