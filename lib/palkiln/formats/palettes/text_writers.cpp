#include <fmt/format.h>

#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {
namespace {

template <class Format>
Bytes write_lines(std::string text, const Palette& palette, Format format) {
  for (int index = 0; index < palette.size(); ++index) text += format(palette[index], index);
  return to_bytes(text);
}

}  // namespace

Bytes encode_jasc(const Palette& palette) {
  return write_lines(
      fmt::format("JASC-PAL\r\n0100\r\n{}\r\n", palette.size()), palette,
      [](Srgb8 c, int /*index*/) { return fmt::format("{} {} {}\r\n", c.r, c.g, c.b); });
}

// Aseprite skips a colour that has no name.
Bytes encode_gpl(const Palette& palette) {
  return write_lines(
      "GIMP Palette\nName: palkiln\nColumns: 16\n#\n", palette, [&](Srgb8 c, int index) {
        const Ramp* ramp = ramp_at(palette, index);
        const std::string name =
            ramp == nullptr     ? (palette.ramps.empty() ? fmt::format("Index {}", index)
                                                         : std::string(kUnusedLabel))
            : ramp->length == 1 ? ramp->name
                                : fmt::format("{}[{}]", ramp->name, index - ramp->first);
        return fmt::format("{:3} {:3} {:3}\t{}\n", c.r, c.g, c.b, name);
      });
}

Bytes encode_hex_list(const Palette& palette) {
  return write_lines("", palette, [](Srgb8 c, int /*index*/) { return to_hex(c) + '\n'; });
}

Bytes encode_paint_net(const Palette& palette) {
  return write_lines("; paint.net Palette File\r\n", palette,
                     [](Srgb8 c, int /*index*/) { return "FF" + to_upper(to_hex(c)) + "\r\n"; });
}

}  // namespace palkiln
