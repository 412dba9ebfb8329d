// Every picture format that has no reader of ours goes to OpenImageIO. GIF, TGA, BMP and indexed
// PSD and TIFF have our own readers, since OpenImageIO drops their indices or misreads some of
// them.
//
// Linking OpenImageIO loads some 260 shared libraries, which costs 0.2 s and 130 MB before `main`.
// So it lives in a module that is loaded when a file first needs it. The core library cannot load
// modules, so the full library does that for it, and looks in ../lib/palkiln/ beside the program.
#pragma once

#include <string>

#include "palkiln/formats/decoding.h"
#include "palkiln/formats/oiio/module_interface.h"

namespace palkiln {

/// OpenImageIO's name for the format of `bytes`, by signature or else by extension; empty if
/// neither is one that we pass on.
std::string oiio_format_of(ByteView bytes, const Path& path);

bool is_oiio_extension(std::string_view extension);

using OiioReader = decltype(&palkiln_oiio_read);

/// `find` is asked for the module's reader whenever a file needs it, and may throw Error.
void set_oiio_finder(OiioReader (*find)());

Picture decode_with_oiio(ByteView bytes, const DecodeOptions& options);

}  // namespace palkiln
