#pragma once

#include <cstdint>
#include <functional>

#include "palkiln/base/bytes.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/path.h"
#include "palkiln/image/picture.h"
#include "palkiln/options.h"

namespace palkiln {

class PaletteHistory;

/// What the bytes of a picture file leave open. ConvertOptions explains each field.
struct ReadOptions {
  std::string layer;
  std::optional<AlphaMode> alpha;
  std::string format;
  std::optional<Size> size;
  std::string color_space;
};

inline ReadOptions read_options(const ConvertOptions& options) {
  return {options.layer, options.alpha, options.input_format, options.input_size,
          options.input_colorspace};
}

/// What a decoder is given besides the bytes.
struct DecodeOptions : ReadOptions {
  /// In stops, for a file that holds light beyond white: it must be applied before that is clipped.
  double exposure = 0;

  /// Where the bytes came from. Its extension is a hint of last resort.
  Path path;

  /// The result may be a RowStream, which needs the bytes for as long as it is used.
  bool may_stream = false;

  /// No colour space that the file states is applied to samples of eight bits.
  bool keeps_numbers = false;
  /// Used to recognise a picture that was painted in the palette's exact colours. Each may be null.
  const Palette* palette = nullptr;
  const PaletteHistory* history = nullptr;
  /// Pixels of this colour stand for holes, so no colour space applies to them.
  std::optional<Srgb8> color_key;
  /// Called with a size that is within the limits, before the pixels are allocated.
  std::function<void(Size)> on_size;

  /// Checks the size in a header, and calls `on_size`.
  Size admit(std::int64_t width, std::int64_t height) const {
    check_picture_size(width, height);
    const Size admitted{static_cast<int>(width), static_cast<int>(height)};
    if (on_size) on_size(admitted);
    return admitted;
  }
};

/// How to decode a picture whose numbers count and not its look, such as a mask or a palette.
inline DecodeOptions as_stored(ReadOptions read = {}, const Path& path = {}) {
  DecodeOptions options{std::move(read), 0, path};
  options.keeps_numbers = true;
  return options;
}

/// How to decode a picture that will be matched to `palette`. `history` may be null.
DecodeOptions decode_options(const ConvertOptions& options, const Palette& palette,
                             const PaletteHistory* history = nullptr);

}  // namespace palkiln
