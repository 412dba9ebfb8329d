#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/base/bytes.h"
#include "palkiln/image/animation.h"
#include "palkiln/image/blending.h"

namespace palkiln {

inline bool is_aseprite(ByteView bytes) { return has_signature(bytes, "\xe0\xa5", 4); }

/// A stricter test for an Aseprite file, for bytes that may be bare indices.
inline bool is_aseprite_sprite(ByteView bytes) {
  return is_aseprite(bytes) && (bytes.size() < 134 || has_signature(bytes, "\xfa\xf1", 132));
}

/// An Aseprite file taken apart, with its pixels still compressed. It views the file's bytes.
struct AsepriteFile {
  struct Layer {
    std::string name;
    int level = 0;  ///< How many groups it is in. A group comes just before its members.
    bool is_visible = true;
    bool is_background = false;  ///< In this layer the transparent index is a colour.
    bool is_group = false;
    Blending blending = Blending::kNormal;
    int opacity = 255;
    std::uint32_t tileset = 0;
  };

  /// What one layer holds in one frame.
  struct Cel {
    enum class Kind { kRaw, kLink, kCompressed, kTilemap };

    Point corner;
    int opacity = 255;
    Kind kind = Kind::kRaw;
    int z_index = 0;  ///< How many layers it is moved toward the viewer.
    ByteView body;
  };

  struct Tileset {
    Size tile;
    std::uint32_t count = 0;
    bool starts_empty = true;  ///< Tile 0 stands for no tile.
    ByteView pixels;           ///< A zlib stream. Empty if the tiles are in another file.
  };

  struct Frame {
    int milliseconds = 0;
    std::map<std::size_t, Cel> cels;      ///< By layer.
    std::map<std::size_t, Rgba8> colors;  ///< The entries of the palette that this frame sets.
  };

  Size size;
  int depth = 32;  ///< 8 for indexed, 16 for grey.
  std::uint8_t transparent = 0;
  bool blends_groups = false;  ///< A group is flattened first, and has an opacity and a mode.
  std::vector<Layer> layers;   ///< From the bottom up.
  std::vector<Frame> frames;

  std::map<std::uint32_t, Tileset> tilesets;
  std::vector<FrameTag> tags;
  /// The pivots of the first slice that has any, by the frame from which each applies.
  std::map<std::size_t, Point> pivots;
  ByteView profile;             ///< ICC
  std::optional<double> gamma;  ///< Set if the file states a gamma in place of sRGB's curve.

  std::vector<Rgba8> palette_of(std::size_t frame) const;
};

AsepriteFile parse_aseprite(ByteView bytes, int most_frames = std::numeric_limits<int>::max());

}  // namespace palkiln
