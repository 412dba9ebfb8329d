#pragma once

#include "palkiln/color/srgb.h"
#include "palkiln/values.h"

namespace palkiln {

/// Where a colour lies in a metric's space.
struct MetricPoint {
  float x = 0, y = 0, z = 0;

  bool operator==(const MetricPoint&) const = default;
};

// These three functions define "nearest", to the last bit; the SIMD kernels must agree with them.
MetricPoint locate(Metric metric, Srgb8 color);
MetricPoint locate(Metric metric, Srgb color);

inline float squared_distance(MetricPoint p, MetricPoint q) {
  return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) + (p.z - q.z) * (p.z - q.z);
}

}  // namespace palkiln
