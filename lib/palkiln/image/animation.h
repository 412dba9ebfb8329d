#pragma once

#include <functional>
#include <string>
#include <vector>

#include "palkiln/image/frame_names.h"
#include "palkiln/image/picture.h"

namespace palkiln {

/// A named run of frames.
struct FrameTag {
  std::string name;
  int first = 0, last = 0;
  Playback playback = Playback::kForward;
  int plays = 0;  ///< 0 is for ever.
};

/// The frames of a file, not yet decoded. It views the file's bytes.
struct Animation {
  Size size;
  std::vector<int> milliseconds;  ///< For each frame; 0 where the file does not say.

  /// A frame as a viewer shows it. Each is drawn over the last, so ask for them in rising order.
  std::function<Picture(int)> frame;

  std::vector<FrameTag> tags;
  /// The `layer` option named a layer within the frames, and has been applied. It does not choose a
  /// frame.
  bool has_taken_layer = false;
  bool is_still = false;  ///< It is a plain picture, whose format has no frames.

  int frame_count() const { return static_cast<int>(milliseconds.size()); }
};

}  // namespace palkiln
