#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "palkiln/image/image.h"
#include "palkiln/options.h"

namespace palkiln {

/// What an encoder is given besides the pixels.
struct EncodeOptions : WriteOptions {
  bool is_array = false;  ///< The layers form an array, even if there is only one.

  std::optional<Engine> engine;
  int number = 0;      ///< Of the picture, in a format that numbers them.
  std::string symbol;  ///< The name of a C array. If empty, the array is named after `path`.
  std::uint32_t animation = 0;  ///< Bits for the attributes of a Build tile.
};

}  // namespace palkiln
