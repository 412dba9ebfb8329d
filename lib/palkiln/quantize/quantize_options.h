#pragma once

#include "palkiln/color/metric.h"

namespace palkiln {

enum class Dither {
  kNone,
  kBayer,      ///< Adds an ordered matrix to the colour.
  kPattern,    ///< Mixes entries whose light averages to the colour, and orders them by a matrix.
  kDiffusion,  ///< Floyd-Steinberg. It crawls in an animation.
};

struct QuantizeOptions {
  Metric metric = Metric::kOklabTuned;
  int alpha_threshold = 128;  ///< From 0 to 255. Alpha below this makes a hole.
  Dither dither = Dither::kNone;
  double dither_strength = 1;  ///< From 0 to 1.
  bool wrap = false;           ///< The picture is a tile, whose opposite edges meet.

  /// Pattern mixes every colour by itself, and diffusion crosses a large picture in one go. That is
  /// slower, looks the same, and gives the bytes of release 1.0.
  bool exact_dither = false;
};

}  // namespace palkiln
