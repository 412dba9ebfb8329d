#pragma once

#include <span>
#include <string_view>

#include "palkiln/base/embedded.h"

namespace palkiln {

/// The file `name`, with each {{NAME}} in its markup replaced by that file. Files go by the last
/// part of their paths, and are looked for among `own`, and then in page/.
Bytes assemble_page(std::string_view name, std::span<const EmbeddedFile> own);

}  // namespace palkiln
