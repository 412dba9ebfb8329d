// PNG, on libdeflate. We have our own because OpenImageIO neither keeps palette indices nor shows
// the grAb chunk, and because libpng takes several times as long as inflating does.
#pragma once

#include <functional>
#include <optional>

#include "palkiln/formats/decoding.h"
#include "palkiln/formats/png/png_chunks.h"
#include "palkiln/image/animation.h"
#include "palkiln/image/row_stream.h"

namespace palkiln {

/// Reads every kind of PNG. Sixteen-bit samples are rounded to eight. A true-colour or grey file
/// that is stored in the order shown can be streamed.
Picture decode_png(ByteView bytes, const DecodeOptions& options = {});

/// The pixels of a file that is already taken apart.
Picture read_png_pixels(const PngFile& file, const DecodeOptions& options);

/// Nothing for a PNG that is not animated.
std::optional<Animation> open_animated_png(ByteView bytes, const DecodeOptions& options);

/// An indexed PNG in the palette's order, with tRNS for the transparent index and grAb for the
/// origin.
Bytes encode_png(const IndexedImage& image, const Palette& palette);

Bytes encode_png(const RgbaImage& image);

/// A grey PNG whose values are the indices, for shaders. It has no chunk that would alter them.
Bytes encode_index_png(const IndexedImage& image);
Picture decode_index_png(ByteView bytes, const DecodeOptions& options = {});

/// An animated PNG that loops. It calls `frame` once for each number below `count`, in order; the
/// pictures must be of one size.
Bytes encode_animated_png(int count, int frames_per_second, const Palette& palette,
                          const std::function<IndexedImage(int)>& frame);
Bytes encode_animated_png(int count, int frames_per_second,
                          const std::function<RgbaImage(int)>& frame);

}  // namespace palkiln
