#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "palkiln/formats/file_options.h"
#include "palkiln/image/image.h"
#include "palkiln/palette/engine.h"

namespace palkiln {

/// What an encoder is given besides the pixels.
struct EncodeOptions : WriteOptions {
  bool is_array = false;  ///< The layers form an array, even if there is only one.

  /// The command to name as the file's maker, in a format that has room for that. It tells our
  /// files from anyone's art.
  std::string_view maker;

  std::optional<Engine> engine;
  int number = 0;      ///< Of the picture, in a format that numbers them.
  std::string symbol;  ///< What a C array is called, if not after `path`.
};

/// A texture in true colour, as `levels[level][layer]`.
using RgbaLevels = std::vector<std::vector<RgbaImage>>;

}  // namespace palkiln
