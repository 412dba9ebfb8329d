#pragma once

#include <array>
#include <string_view>

#include "palkiln/atlas/sheet.h"

namespace palkiln {

/// How a GPU stores a texture.
struct GpuFormat {
  std::string_view name;
  int block_side = 1;
  int block_bytes = 1;
  bool needs_pot = false;  ///< Sides are powers of two, and at least 2 blocks, as in PVRTC.
};

inline constexpr auto kGpuFormats = std::to_array<GpuFormat>({{"indexed", 1, 1},
                                                              {"rgba8888", 1, 4},
                                                              {"rgb565", 1, 2},
                                                              {"rgba4444", 1, 2},
                                                              {"astc4x4", 4, 16},
                                                              {"astc6x6", 6, 16},
                                                              {"etc2", 4, 16},
                                                              {"pvrtc", 4, 8, true}});

inline constexpr int kAllLevels = 32;

/// A sheet's GPU memory in whole blocks, over all pages and layers, for up to `levels`
/// levels.
std::uint64_t gpu_bytes(const Sheet& sheet, const GpuFormat& format, int levels);

/// Areas in pixels. A rectangle that sprites share counts once.
struct Areas {
  std::uint64_t pages = 0;
  std::uint64_t sprites = 0;
  std::uint64_t padding = 0;  ///< What the spacing adds around the sprites.

  int fill_permille() const { return static_cast<int>(1000 * sprites / pages); }
};

Areas measure_areas(const Sheet& sheet, const Spacing& spacing);

}  // namespace palkiln
