// Adobe Swatch Exchange, big-endian: "ASEF", u32 version, u32 block count. A block is u16 type, u32
// length and a body. The body of a colour (type 1) is a name (u16 count of UTF-16 units), four
// letters for the model, and its values as floats.
//
// Photoshop's ACO, big-endian: u16 version and count, and for each colour a u16 model and four u16
// values. In version 2 a name follows each (u32 count of UTF-16 units). A file may have both lists.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/color/srgb.h"
#include "palkiln/formats/palettes/codecs.h"

namespace palkiln {
namespace {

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

  const std::array<double, 3> v = {next(), next(), next()};
  if (model == "LAB") return from_lab(100 * v[0], v[1], v[2]);
  if (model != "CMYK")
    throw Error("its model is \"{}\"; expected RGB, Gray, LAB or CMYK", excerpt(model));
  guessed_models.insert(model);
  const double white = 255 * (1 - next());
  return to_srgb8(Srgb{white * (1 - v[0]), white * (1 - v[1]), white * (1 - v[2])});
}

Srgb8 read_aco_color(ByteReader& in, std::set<std::string>& guessed_models) {
  const int model = in.u16be("colour model");
  std::array<double, 4> v{};
  for (double& value : v) value = in.u16be("colour");
  const auto from_shares = [](auto share) {
    return to_srgb8(Srgb{255 * share(0), 255 * share(1), 255 * share(2)});
  };
  const auto as_signed = [](double value) { return (value < 32768 ? value : value - 65536) / 100; };
  switch (model) {
    case 0: return from_shares([&](int i) { return v[i] / 65535; });
    case 1: return from_hsb(v[0] / 65535, v[1] / 65535, v[2] / 65535);
    case 2:  // 0 is full ink.
      guessed_models.insert("CMYK");
      return from_shares([&](int i) { return v[i] / 65535 * v[3] / 65535; });
    case 7: return from_lab(v[0] / 100, as_signed(v[1]), as_signed(v[2]));
    case 8:  // Hundredths of a per cent of black ink.
      guessed_models.insert("grey");
      return from_shares([&](int) { return 1 - v[0] / 10000; });
    default: throw Error("its model is number {}; expected RGB, HSB, CMYK, Lab or grey", model);
  }
}

Warnings warn_of_models(const std::set<std::string>& guessed_models) {
  Warnings warnings;
  for (const std::string& model : guessed_models)
    warnings.push_back(
        {Warning::Kind::kAssumed,
         "its " + model + " colours have no single right RGB; export it as RGB to be exact"});
  return warnings;
}

}  // namespace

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

Srgb8 from_hsb(double hue, double saturation, double brightness) {
  const auto channel = [&](int i) {
    const double sector = std::fmod(5 - 2 * i + 6 * hue, 6);
    return 255 * brightness * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0));
  };
  return to_srgb8(Srgb{channel(0), channel(1), channel(2)});
}

// An ACO file has no signature, so its list must end where the file does, or where the second list
// begins.
bool is_aco(ByteView bytes) {
  if (bytes.size() < 14 || bytes[0] != 0 || is_raw_palette(bytes)) return false;
  const std::size_t end = 4 + 10 * std::size_t{ByteReader(bytes.subspan(2)).u16be("count")};
  if (bytes[1] == 2) return bytes.size() > end && bytes[4] == 0 && bytes[14] == 0 && !is_act(bytes);
  return bytes[1] == 1 && (bytes.size() == end ||
                           (bytes.size() > end + 4 && bytes[end] == 0 && bytes[end + 1] == 2));
}

PaletteFile decode_aco(ByteView bytes, const PaletteReadOptions& /*options*/) {
  ByteReader in(bytes);
  const bool has_names = in.u16be("version") == 2;
  PaletteFile file;
  std::set<std::string> guessed_models;
  for (int count = in.u16be("colour count"); count > 0; --count) {
    file.colors.push_back(in_context(fmt::format("swatch {}", file.colors.size() + 1),
                                     [&] { return read_aco_color(in, guessed_models); }));
    if (has_names) in.take(2 * std::size_t{in.u32be("name")}, "name");
  }
  file.warnings = warn_of_models(guessed_models);
  return file;
}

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
  file.warnings = warn_of_models(guessed_models);
  return file;
}

}  // namespace palkiln
