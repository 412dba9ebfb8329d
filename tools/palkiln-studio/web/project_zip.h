// A project's whole folder as a zip, for a browser that cannot write to the disk.
#pragma once

#include "palkiln/base/bytes.h"
#include "palkiln/base/path.h"

namespace palkiln {

/// Throws Error if the files are too large for a browser.
Bytes pack_folder(const Path& folder);

/// Throws Error if the zip is damaged or too large, or has a name that leads out of `folder`.
void unpack_into(const Path& folder, ByteView zip);

}  // namespace palkiln
