// What a renderer knows of a frame besides its colours. docs/formats.md describes how it is stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

struct Material {
  std::string name;
  std::optional<Srgb8> color;  ///< Its unlit colour, unless that varies, as with a texture.
};

/// What is seen at one point.
struct PassSample {
  Rgba8 lit;
  Srgb8 unlit;
  std::uint8_t material = 0;  ///< From 1; 0 for whatever has none.
  std::uint16_t depth = 0;    ///< From the camera, in sixteenths of a pixel of the frame.
  bool glows = false;
};

struct Passes {
  std::vector<Material> materials;
  int fineness = 1;  ///< The samples along one side of a pixel of the frame.
  Raster<PassSample> samples;
};

/// From this brightness on, an emission pass or a painted mask says that something glows.
inline constexpr int kLeastGlow = 32;

}  // namespace palkiln
