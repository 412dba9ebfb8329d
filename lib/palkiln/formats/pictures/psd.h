#pragma once

#include "palkiln/formats/decoding.h"

namespace palkiln {

// The parts of Photoshop's format that OpenImageIO gets wrong. OpenImageIO reads the rest.

bool is_indexed_psd(ByteView bytes);
Picture decode_indexed_psd(ByteView bytes, const DecodeOptions& options = {});

bool is_cmyk_psd_file(ByteView bytes);

/// The file's ICC profile; empty if it has none.
ByteView psd_profile(ByteView bytes);

/// Throws Error for a file that was saved without its merged picture, and holds a blank there.
void check_psd_is_merged(ByteView bytes);

}  // namespace palkiln
