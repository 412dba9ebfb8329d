// Adobe's Cube LUT is text: a size, then a line of R G B from 0 to 1 for each point, with red
// changing fastest and blue slowest.

#include "palkiln/formats/palettes/cube_lut.h"

#include <array>
#include <cmath>

#include <fmt/format.h>

namespace palkiln {

Bytes encode_cube_lut(int side, const std::function<Srgb8(Srgb8)>& color_for) {
  // Rounded up, as some readers truncate on the way back to bytes.
  std::array<std::string, 256> numbers;
  for (int byte = 0; byte < 256; ++byte)
    numbers[byte] = fmt::format("{:.6f}", std::ceil(byte / 255.0 * 1e6) / 1e6);
  const auto value = [&](int point) { return 255.0 * (point % side) / (side - 1); };

  std::string text = fmt::format("TITLE \"palkiln\"\nLUT_3D_SIZE {}\n", side);
  for (int i = 0; i < side * side * side; ++i) {
    const Srgb8 color =
        color_for(to_srgb8(Srgb{value(i), value(i / side), value(i / side / side)}));
    fmt::format_to(std::back_inserter(text), "{} {} {}\n", numbers[color.r], numbers[color.g],
                   numbers[color.b]);
  }
  return to_bytes(text);
}

}  // namespace palkiln
