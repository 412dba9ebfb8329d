// Sheets and animations, taken apart into pictures.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/formats/decoding.h"
#include "palkiln/image/frame_names.h"

namespace palkiln {

/// How to make several pictures of each file.
struct Cutting {
  std::optional<Size> grid;
  bool all_frames = false;
  int gap = 0, margin = 0;  ///< Between the cells, and around them.

  bool cuts() const { return grid || all_frames; }
};

class FrameStore;

/// A frame of a file, a cell of a sheet, or a cell of a frame.
struct Part {
  std::string suffix;  ///< What follows the file's stem in its name, as "_walk_0001".
  int frame = 0;
  std::optional<Rect> cell;
  FrameTiming timing;
  bool is_first = true;         ///< Of its file. It alone carries the file's warnings.
  bool is_later_frame = false;  ///< It goes on from the part before, in a recipe that moves.
  Message failure;    ///< Why the file cannot be cut, if it cannot. It is then its only part.
  Warnings warnings;  ///< About the way in which the file was cut.

  /// All the parts of a file share these, so that it and its glow mask are decoded only once.
  std::shared_ptr<FrameStore> frames, mask_frames;
};

/// The parts of a file, in the order of their names. Throws Error if it cannot be cut.
std::vector<Part> list_parts(ByteView bytes, const DecodeOptions& options, const Cutting& cutting);

/// Gives the bytes of a file, when they are needed.
using ReadBytes = std::function<Bytes()>;

/// Thread-safe.
Picture load_part(const Part& part, const ReadBytes& read, const DecodeOptions& options);

/// The same part of a glow mask. One that has a single frame, or the size of a cell, serves all.
Picture load_mask_part(const Part& part, const ReadBytes& read, const DecodeOptions& options);

}  // namespace palkiln
