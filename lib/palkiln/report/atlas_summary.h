#pragma once

#include <string>
#include <vector>

#include "palkiln/atlas/budget.h"
#include "palkiln/base/json.h"

namespace palkiln {

struct AtlasSummary {
  std::vector<std::string> lines;
  Json::Object figures;
};

/// What an atlas costs. `page_bytes` is the size of its page files, and `loose_bytes` that of the
/// sprites' separate files.
AtlasSummary summarize_atlas(const Sheet& sheet, const Spacing& spacing, std::uint64_t page_bytes,
                             std::uint64_t loose_bytes);

}  // namespace palkiln
