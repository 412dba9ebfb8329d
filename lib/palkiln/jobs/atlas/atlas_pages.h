// Tells an atlas's pages on disk from other pictures. The user names only NAME.json, so may not
// think of the NAME.png and NAME-1.png beside it.
#pragma once

#include <span>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {

/// An atlas may be written among its sprites, and its pages are then no sprites the next time.
void leave_out_old_pages(const Path& atlas, InputSet& inputs);

/// Throws Conflict if a page, or its JSON, would replace a file that is no earlier page of this
/// atlas. A project knows that from its records, and has no need of this.
void check_pages_replace_only_pages(const Path& atlas, int page_count, const PictureFormat& format);

}  // namespace palkiln
