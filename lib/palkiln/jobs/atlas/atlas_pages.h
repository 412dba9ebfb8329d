// Tells an atlas's pages on disk from other pictures. The user names only NAME.json, so may not
// think of the NAME.png and NAME-1.png beside it.
#pragma once

#include <span>

#include "palkiln/plan/plan.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {

/// An atlas may be written among its sprites, and its pages are then no sprites the next time.
void leave_out_old_pages(const Path& atlas, InputSet& inputs);

/// Throws Error if one of `pages` would replace a PNG that was no page before.
void check_pages_spare_art(const Path& atlas, std::span<const OutputFile> pages);

}  // namespace palkiln
