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
  bool is_first = true;  ///< The first part of its file, which alone carries the file's warnings.
  bool is_later_frame = false;  ///< In an animated recipe: any frame of a variant but the first.
  /// Why the file cannot be cut; empty if it can. A file that cannot be cut has this one part.
  Message failure;
  Warnings warnings;  ///< About the way in which the file was cut.

  /// All the parts of a file share these, so that the file and its glow mask are decoded only once.
  std::shared_ptr<FrameStore> frames, mask_frames;
};

/// The parts of a file, in the order of their names. Throws Error if it cannot be cut.
std::vector<Part> list_parts(ByteView bytes, const DecodeOptions& options, const Cutting& cutting);

/// Gives the bytes of a file, when they are needed.
using ReadBytes = std::function<Bytes()>;

/// Thread-safe.
Picture load_part(const Part& part, const ReadBytes& read, const DecodeOptions& options);

/// Loads the matching part of a glow mask. A mask of a single frame serves every frame, and a mask
/// the size of a cell serves every cell.
Picture load_mask_part(const Part& part, const ReadBytes& read, const DecodeOptions& options);

}  // namespace palkiln
