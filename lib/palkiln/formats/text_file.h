#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// The text of a file, as UTF-8 without a byte-order mark. UTF-16 is converted. Any other bytes are
/// passed on as they are, which keeps the ASCII of a code page readable.
std::string decode_text(ByteView bytes);

struct TextLine {
  int number = 0;    ///< From 1.
  std::string text;  ///< Without space at its ends.
};

/// The lines that are not blank, however they end. A no-break space counts as a space.
std::vector<TextLine> lines_of(std::string_view text);

}  // namespace palkiln
