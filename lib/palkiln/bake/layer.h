#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "palkiln/bake/bake_options.h"
#include "palkiln/bake/own_indices.h"
#include "palkiln/bake/survey.h"
#include "palkiln/image/picture.h"
#include "palkiln/quantize/quantizer.h"

namespace palkiln {

/// One layer of a picture on its way through the Baker. Its functions are the steps before
/// matching, and matching itself; Baker::bake_layer calls them in order.
class Layer {
 public:
  /// The layers of `picture`, at full size. `own` is for an indexed picture. It and `palette` must
  /// outlive the layers.
  static std::vector<Layer> split(Picture picture, const OwnIndices& own, const Palette& palette,
                                  const BakeOptions& options);

  /// Makes `colors()`. Without this, a layer may be no more than indices or undecoded rows.
  void expand();

  void place_origin(const BakeOptions& options);

  /// Turns the pixels of exactly this colour into holes.
  void cut_color(Srgb8 key);

  void adjust(const Adjustments& adjust, bool is_tile);

  /// A pixel of an indexed picture keeps its entry as long as it has that entry's colour, since two
  /// equal entries can mean different things to a game. One that glowed goes on glowing.
  IndexedImage match(const Quantizer& quantizer) const;

  /// What looks like a mistake in the holes of `matched`, which `match` gave.
  WarningList check_holes(const IndexedImage& matched) const;

  /// Empty until a step has needed them.
  const RgbaImage& colors() const { return colors_; }

  /// Which of `colors()` are holes.
  const Keying& keying() const { return keying_; }

  /// True if `match` gives the file's indices as they are.
  bool keeps_indices() const { return keeps_indices_; }

 private:
  Layer(const Palette& palette, Keying keying) : palette_(&palette), keying_(keying) {}

  template <class IsHole>
  void cut_where(IsHole is_hole);
  void survey_colors();
  RgbaImage own_glow() const;
  void restore_indices(IndexedImage& result) const;

  const Palette* palette_;
  Keying keying_;
  std::vector<std::optional<Srgb8>> cut_colors_;
  std::shared_ptr<Survey> survey_;  // Shared with `rows_`, which feeds it.
  bool is_exposed_ = false;
  RgbaImage colors_;
  std::optional<RowStream> rows_;

  // Of an indexed picture.
  const OwnIndices* own_ = nullptr;
  IndexedImage indices_;  // As in the file, at the file's size.
  bool keeps_indices_ = false;
  RgbaImage glow_;  // After `adjust`: the mask of the pixels that were fullbrights, if any were.
};

/// The size that `adjust` gives a picture. Throws Error if that is past the limit.
Size scaled_size(Size size, const Adjustments& adjust);

}  // namespace palkiln
