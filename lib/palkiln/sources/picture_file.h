#pragma once

#include <functional>

#include "palkiln/formats/decoding.h"
#include "palkiln/image/picture.h"
#include "palkiln/sources/inputs.h"
#include "palkiln/sources/memory_gate.h"

namespace palkiln {

/// A picture as it came from its file. Its warnings name the file.
struct PictureFile {
  Picture picture;
  Bytes bytes;         ///< Kept only for a picture whose rows are still to be decoded.
  MemoryClaim memory;  ///< Drop it before reading another file on the same thread.
};

/// Given a picture's size, returns the largest size that it will have while it is worked on.
using Growth = std::function<Size(Size)>;

/// Reads any picture. Errors name the file.
PictureFile load_picture(const Input& input, DecodeOptions options = {}, const Growth& growth = {});

/// The glow mask at `path` for this input: all of it, or the same part of it.
Picture load_glow_mask(const Path& path, const Input& input);

/// The parts that `cutting` makes of an input. If it cannot be cut, its one part fails when loaded.
std::vector<Part> parts_of(const Input& input, const ReadOptions& options, const Cutting& cutting);

/// Reads a file that should be a picture. A very large file is refused without being read whole if
/// its first bytes show that it is not a picture.
Bytes read_picture_bytes(const Path& path, const ReadOptions& options);

}  // namespace palkiln
