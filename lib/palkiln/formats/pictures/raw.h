// Bare indices, for engines with a format of their own, and as a part of other formats.
#pragma once

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/formats/decoding.h"

namespace palkiln {

IndexedImage read_indices(ByteReader& in, Size size, bool column_major = false);

/// Largest level first, each level holding all its layers.
void write_indices(ByteWriter& out, const Texture& texture, bool column_major = false);

/// Takes the size from `options`, or from a header that accounts for the whole file.
Picture decode_raw(ByteView bytes, const DecodeOptions& options);

/// The indices, after a little-endian width and height if `options.raw_header` asks for them.
Bytes encode_raw(const Texture& texture, const WriteOptions& options = {});

}  // namespace palkiln
