#pragma once

#include <memory>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/colormap/shades.h"
#include "palkiln/values.h"
#include "palkiln_tex.h"

namespace palkiln {

/// A TEX file in memory, read as an engine would read it.
class TexFile {
 public:
  /// Throws Error if the bytes are no TEX.
  explicit TexFile(Bytes bytes) : bytes_(std::make_shared<const Bytes>(std::move(bytes))) {
    const palkiln_status status = palkiln_tex_open(&tex_, bytes_->data(), bytes_->size());
    if (status != PALKILN_OK) throw Error("{}", palkiln_status_text(status));
  }

  const palkiln_tex& header() const { return tex_; }
  palkiln_image image() const { return palkiln_tex_image(&tex_, 0, 0); }

 private:
  std::shared_ptr<const Bytes> bytes_;
  palkiln_tex tex_{};
};

/// A figure, seen from one or more directions.
struct Actor {
  /// `[direction][frame]`. From direction 0 it faces the viewer; in the next it has turned to the
  /// viewer's left.
  std::vector<std::vector<TexFile>> frames;
  double pixels_per_tile = 64;
};

/// The frames of a wall or floor, which play in a loop.
using Tiling = std::vector<TexFile>;

/// What a view is drawn with. Every list but `cycles` and `actors` has at least one item.
struct Scene {
  Shades shades;
  std::vector<Cycle> cycles;
  std::vector<Tiling> walls, floors, ceilings, waters;
  std::vector<Actor> actors;
};

}  // namespace palkiln
