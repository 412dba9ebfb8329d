#pragma once

#include <map>
#include <mutex>
#include <set>

#include "palkiln/quantize/matcher.h"
#include "palkiln/values.h"

namespace palkiln {

/// A group of similar colours in some art, for which the palette has no good entry.
struct Lack {
  Srgb8 color;             ///< The colour of the group that looks most wrong.
  std::uint8_t index = 0;  ///< The entry that `color` is matched to.
  double de2000 = 0;       ///< How far that entry is from `color`.
  std::uint64_t pixels = 0;
  /// A few of the pictures that have such pixels, those with the most first.
  std::vector<std::string> pictures;
  std::vector<Srgb8> stops;  ///< The stops of a new ramp that would serve the whole group.
};

/// True if `pixel`, which was matched to the colour `gets`, belongs to the Lack whose colour is
/// `color`.
bool is_of_lack(Srgb8 pixel, Srgb8 gets, Srgb8 color);

/// How well a palette serves some pictures. `add` is thread-safe.
class Coverage {
 public:
  Coverage(Palette palette, Metric metric);

  void add(const std::string& name, const RgbaImage& image, const Keying& keying);

  IndexSet unused() const { return palette_.visible() - used_; }

  /// The palette's lacks, ranked by how wrong they look. The error counts far more than the area
  /// does, since the eye goes to a small thing of the wrong colour, and passes over a sky that is
  /// slightly off.
  std::vector<Lack> lacks() const;

  /// The new ramp that would help most, with its stops; nothing if the art lacks nothing.
  std::optional<Ramp> best_new_ramp() const;

 private:
  // The pixels of one small cube of colours.
  struct Cube {
    std::array<std::uint64_t, 3> sums{};
    std::uint64_t pixels = 0;
    std::set<std::pair<std::uint64_t, std::string>> pictures;  // The few with the most pixels.
  };

  // A Lack for each cube whose colour is visibly off, worst first.
  std::vector<std::pair<Lack, const Cube*>> poor_cubes() const;

  Palette palette_;
  Matcher matcher_;
  std::set<Srgb8> exact_;
  std::mutex mutex_;
  IndexSet used_;
  std::map<std::uint32_t, Cube> cubes_;
};

}  // namespace palkiln
