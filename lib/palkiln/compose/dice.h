#pragma once

#include <algorithm>
#include <cstdint>

#include "palkiln/compose/recipe.h"

namespace palkiln {

/// Random numbers that depend on what they are for, and never on how many were drawn before.
class Dice {
 public:
  explicit Dice(std::uint64_t seed = 0) : state_(seed) {}

  /// Other dice, for the purpose that `key` stands for. The mixing is SplitMix64's.
  Dice with(std::int64_t key) const {
    std::uint64_t z = state_ + (static_cast<std::uint64_t>(key) + 1) * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return Dice(z ^ z >> 31);
  }
  Dice at(Point point) const { return with(point.y * std::int64_t{1 << 20} + point.x); }

  int below(std::size_t count) const { return static_cast<int>((state_ >> 32) * count >> 32); }
  double unit() const { return static_cast<double>(state_ >> 32) / 0x1p32; }
  double signed_unit() const { return 2 * unit() - 1; }

 private:
  std::uint64_t state_;
};

/// The area that one pattern of one variant is drawn on.
///
/// Variants join each other because everything near a wrapped edge is decided by the `shared` dice,
/// which all variants have. The rest is decided by each variant's `own` dice.
struct Field {
  Size size;
  Axes wrap;
  Dice shared, own;
  /// From 0 at the first frame to 1 at the last. In a loop, 1 is the frame after the last.
  double time = 0;
  bool loops = false;

  bool is_at_seam(Rect area) const {
    const auto reaches = [](int from, int to, int side) {
      const int margin = std::clamp(side / 16, 1, 4);
      return from < margin || to > side - margin;
    };
    return (wrap.x && reaches(area.x, area.right(), size.width)) ||
           (wrap.y && reaches(area.y, area.bottom(), size.height));
  }

  /// The dice for a feature that shows within `area`: the shared ones if it is near a seam.
  Dice dice_for(Rect area) const { return is_at_seam(area) ? shared : own; }
};

}  // namespace palkiln
