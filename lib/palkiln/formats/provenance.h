#pragma once

#include "palkiln/base/bytes.h"

namespace palkiln {

/// Who wrote a file, as far as its bytes can tell.
enum class Maker {
  kPalkiln,      ///< It bears our name, or is byte for byte what our encoder makes of its pixels.
  kSomeoneElse,  ///< A picture that another program saved, so perhaps somebody's only copy.
  kUnknown,      ///< Anything else, such as a bare table or a Doom patch, which all programs write
                 ///< alike.
};

Maker maker_of(ByteView bytes);

}  // namespace palkiln
