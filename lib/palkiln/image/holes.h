// Inside the library a hole is one thing: a 1 in `IndexedImage::holes`, over a pixel of index 0.
// `IndexedImage::transparent` stays empty, so no step can turn a solid pixel into a hole by giving
// it the wrong index.
//
// A key, which is an index that stands for holes, exists only in files and for callers of the
// installed interface. The functions here turn a key into holes; formats/keys.h chooses a key and
// writes it into the holes.
#pragma once

#include <cstdint>
#include <optional>

#include "palkiln/image/image.h"
#include "palkiln/values.h"

namespace palkiln {

/// Turns the pixels whose index is in `indices` into holes.
void cut_holes(IndexedImage& image, const IndexSet& indices);

/// Moves all the holes of a picture from outside the library, which may have a key, into its
/// `holes` mask.
IndexedImage without_key(IndexedImage image);

/// Takes the key off every picture of a texture. The key of its first picture holds for all.
Texture without_key(Texture texture);

/// True if any layer has a hole at any level.
bool any_holes(const Texture& texture);

/// What a texture's source says about the key that its holes should get in a file.
struct KeyWish {
  /// The key that the file should have even without holes: the source file's key, or else the
  /// palette's key if the picture was matched to the palette.
  std::optional<std::uint8_t> index;

  /// If neither `index` nor the palette names a key, an index that the texture does not use will
  /// do.
  bool may_borrow = false;

  /// The metric by which solid pixels get another entry, if their index is needed as the key.
  Metric metric = Metric::kOklabTuned;
};

}  // namespace palkiln
