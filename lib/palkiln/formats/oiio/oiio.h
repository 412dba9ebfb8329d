// Every picture format that has no reader of ours goes to OpenImageIO.
//
// Linking it loads some 260 shared libraries, which costs 0.2 s and 130 MB before `main`. So it
// lives in a module that is loaded when a file first needs it, unless the CMake option
// PALKILN_OIIO says otherwise.
#pragma once

#include <string>

#include "palkiln/formats/decoding.h"

namespace palkiln {

/// OpenImageIO's name for the format of `bytes`, by signature or else by extension; empty if
/// neither is one that we pass on.
std::string oiio_format_of(ByteView bytes, const Path& path);

bool is_oiio_extension(std::string_view extension);

Picture decode_with_oiio(ByteView bytes, const DecodeOptions& options);

}  // namespace palkiln
