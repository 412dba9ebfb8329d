#pragma once

#include <array>
#include <memory>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// An ICC profile for RGB or greys, applied by Little CMS. Thread-safe.
class IccProfile {
 public:
  using Samples = std::array<float, 3>;

  /// Opens a profile. Returns null if it is sRGB, as nearly as eight bits tell. Also returns null
  /// if it is for neither RGB nor greys, which in an RGB file can only be an oversight. Throws
  /// Error if the profile is damaged.
  static std::shared_ptr<const IccProfile> unless_srgb(ByteView bytes);

  /// Turns samples from 0 to 1 into linear light in sRGB's primaries.
  Samples light_of(Samples samples) const;

 private:
  static std::shared_ptr<const IccProfile> open(ByteView bytes);
  bool is_srgb() const;

  std::shared_ptr<void> transform_;
  bool is_grey_ = false;
};

}  // namespace palkiln
