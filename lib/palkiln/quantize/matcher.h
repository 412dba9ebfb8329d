#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "palkiln/quantize/keying.h"
#include "palkiln/values.h"

namespace palkiln {

/// Finds the nearest palette entry for pixels, exactly: the answer is PaletteScan's for each of the
/// 2^24 colours, on every CPU.
///
/// A Matcher remembers its answers, so share one among all pictures and threads. It is cheap to
/// make, and grows only with the colours that it meets, to a few MiB.
class Matcher {
 public:
  /// Only entries in `allowed` compete. Throws Error if that leaves none.
  Matcher(const Palette& palette, const IndexSet& allowed, Metric metric);
  ~Matcher();

  std::uint8_t nearest(Srgb8 color) const;

  /// Where the holes of a row are.
  struct Holes {
    bool any = false;
    std::size_t begin = 0, end = 0;  ///< All the pixels outside this range are holes.
  };

  /// Writes an index for each pixel, and `hole_index` for the holes. Requires spans of equal
  /// length.
  Holes match(std::span<const Rgba8> pixels, const Keying& keying, std::uint8_t hole_index,
              std::span<std::uint8_t> indices) const;

 private:
  class Table;
  std::unique_ptr<Table> table_;
};

}  // namespace palkiln
