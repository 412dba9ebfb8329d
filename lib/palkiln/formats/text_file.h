#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// `bytes` as UTF-8 without a byte-order mark, if they are text in UTF-8, UTF-16 or a Latin code
/// page. Bytes of a code page are passed on as they are.
std::optional<std::string> as_plain_text(ByteView bytes);

struct TextLine {
  int number = 0;    ///< From 1.
  std::string text;  ///< Without space at its ends.
};

/// The lines that are not blank, however they end. A no-break space counts as a space.
std::vector<TextLine> lines_of(std::string_view text);

}  // namespace palkiln
