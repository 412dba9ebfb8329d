// Adobe Swatch Exchange, big-endian: "ASEF", u32 version, u32 block count. A block is u16 type, u32
// length and a body. That of a colour (type 1) is a name (u16 count of UTF-16 units), four letters
// for the model, and its values as floats.

#include <array>
#include <bit>
#include <cmath>
#include <set>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/codecs.h"

namespace palkiln {
namespace {

// Adobe's Lab is under D50; the matrix has Bradford's adaptation to D65 in it.
Srgb8 from_lab(double l, double a, double b) {
  const auto expand = [](double f) {
    return f > 6.0 / 29 ? f * f * f : (f - 4.0 / 29) * 108 / 841;
  };
  const double middle = (l + 16) / 116;
  const double x = 0.96422 * expand(middle + a / 500);
  const double y = expand(middle);
  const double z = 0.82521 * expand(middle - b / 200);
  return to_srgb8(LinearRgb{3.1338561 * x - 1.6168667 * y - 0.4906146 * z,
                            -0.9787684 * x + 1.9161415 * y + 0.0334540 * z,
                            0.0719453 * x - 0.2289914 * y + 1.4052427 * z});
}

Srgb8 read_color(ByteView body, std::set<std::string>& guessed_models) {
  ByteReader in(body);
  in.take(2 * std::size_t{in.u16be("name")}, "name");
  const std::string model = to_upper(trimmed(as_text(in.take(4, "colour model"))));
  const auto next = [&] {
    const double value = std::bit_cast<float>(in.u32be("colour"));
    if (!std::isfinite(value)) throw Error("a value is not a number");
    return value;
  };
  if (model == "RGB") return to_srgb8(Srgb{255 * next(), 255 * next(), 255 * next()});
  if (model == "GRAY") {
    const double grey = 255 * next();
    return to_srgb8(Srgb{grey, grey, grey});
  }
  guessed_models.insert(model);
  const std::array<double, 3> v = {next(), next(), next()};
  if (model == "LAB") return from_lab(100 * v[0], v[1], v[2]);
  if (model != "CMYK")
    throw Error("its model is \"{}\"; expected RGB, Gray, LAB or CMYK", excerpt(model));
  const double white = 255 * (1 - next());
  return to_srgb8(Srgb{white * (1 - v[0]), white * (1 - v[1]), white * (1 - v[2])});
}

}  // namespace

bool is_adobe_swatches(ByteView bytes) { return has_signature(bytes, "ASEF"); }

PaletteFile decode_adobe_swatches(ByteView bytes, const PaletteReadOptions& /*options*/) {
  ByteReader in(bytes);
  in.take(8, "header");
  PaletteFile file;
  std::set<std::string> guessed_models;
  for (std::uint32_t blocks = in.u32be("block count"); blocks > 0; --blocks) {
    const bool is_color = in.u16be("block type") == 1;
    const ByteView body = in.take(in.u32be("block length"), "block");
    if (!is_color) continue;
    file.colors.push_back(in_context(fmt::format("swatch {}", file.colors.size() + 1),
                                     [&] { return read_color(body, guessed_models); }));
  }
  for (const std::string& model : guessed_models) {
    file.warnings.push_back(
        {Warning::Kind::kAssumed,
         "its " + model + " colours have no single right RGB; export it as RGB to be exact"});
  }
  return file;
}

}  // namespace palkiln
