#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "palkiln/atlas/layout.h"

namespace palkiln {

struct OldLayout {
  std::vector<Size> pages;
  std::map<std::string, Placement> placements;  ///< By sprite name; each on one of `pages`.
};

/// A layout in which the pages keep their sizes, and each sprite of unchanged size keeps its
/// position. The other sprites fill the gaps, and then new pages. Throws Error if the options rule
/// out the old positions.
Layout keep_layout(const OldLayout& old, std::span<const LayoutItem> items,
                   const LayoutOptions& options);

}  // namespace palkiln
