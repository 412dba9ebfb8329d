#include "palkiln/color/color_space.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>
#include <Eigen/LU>

#include "palkiln/base/names.h"
#include "palkiln/base/portable_math.h"
#include "palkiln/base/text.h"
#include "palkiln/color/linear_tables.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

constexpr Primaries kRec2020 = {0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329};
constexpr Primaries kP3D65 = {0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329};

constexpr auto kGamuts = std::to_array<Named<Primaries>>({
    {"rec709", kRec709},
    {"rec2020", kRec2020},
    {"p3d65", kP3D65},
    {"ap1", {0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767}},
    {"ap0", {0.7347, 0.2653, 0, 1, 0.0001, -0.077, 0.32168, 0.33767}},
    {"adobergb", {0.64, 0.33, 0.21, 0.71, 0.15, 0.06, 0.3127, 0.329}},
});

// Everyday names for colour spaces, in lower case and without spaces, hyphens or dots. "data" is no
// colour at all, and is shown as it is.
constexpr auto kEverydayNames = std::to_array<Named<std::string_view>>({
    {"srgb", "srgb_rec709"},
    {"linear", "lin_rec709"},
    {"data", "lin_rec709"},
    {"linearsrgb", "lin_rec709"},
    {"linearrec709", "lin_rec709"},
    {"linearrec2020", "lin_rec2020"},
    {"lineardcip3d65", "lin_p3d65"},
    {"acescg", "lin_ap1"},
    {"aces20651", "lin_ap0"},
    {"displayp3", "srgb_p3d65"},
    {"adobergb", "g22_adobergb"},
    {"rec1886", "g24_rec709"},
    {"rec2100pq", "pq_rec2020"},
});

// ITU-R BT.2408 puts a sheet of white paper at 203 of PQ's 10000 cd/m2.
double light_of_pq(double signal) {
  const double root = portable::pow(std::min(signal, 1.0), 1 / 78.84375);
  return 10000.0 / 203 *
         portable::pow((root - 0.8359375) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
}

double light_of_sample(double sample, const ColorSpace& space) {
  if (space.is_narrow) sample = (255 * sample - 16) / 219;
  // Bounded, so that an infinite sample does not turn the other channels into NaN.
  sample = std::isnan(sample) ? 0 : std::clamp(sample, -1e6, 1e6);
  if (space.is_linear()) return sample;
  if (space.curve == ColorSpace::Curve::kPq) return light_of_pq(sample);
  if (space.curve == ColorSpace::Curve::kPower) return portable::pow(sample, space.exponent);
  return sample <= 0.04045 ? sample / 12.92 : portable::pow((sample + 0.055) / 1.055, 2.4);
}

// From light in these primaries to Bradford's cone responses, scaled so that white is (1, 1, 1).
Eigen::Matrix3d cones_of(const Primaries& primaries) {
  const auto xyz = [&](int i) {
    return Eigen::Vector3d(primaries[2 * i], primaries[2 * i + 1],
                           1 - primaries[2 * i] - primaries[2 * i + 1]);
  };
  Eigen::Matrix3d lights, bradford;
  lights << xyz(0), xyz(1), xyz(2);
  bradford << 0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296;
  const Eigen::Vector3d amounts = lights.inverse() * xyz(3), white = bradford * xyz(3);
  return white.cwiseInverse().asDiagonal() * (bradford * lights) * amounts.asDiagonal();
}

}  // namespace

ColorSpace ColorSpace::or_refusal(const std::function<ColorSpace()>& read) try {
  return read();
} catch (const Error&) {
  return {.refusal = std::current_exception()};
}

bool ColorSpace::has_srgb_primaries() const {
  return std::ranges::equal(primaries, kRec709,
                            [](double a, double b) { return std::abs(a - b) < 0.002; });
}

std::optional<ColorSpace> color_space_named(std::string_view name) {
  std::string plain = to_lower(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '-' || c == '.'; });
  const auto everyday = std::ranges::find(kEverydayNames, plain, &Named<std::string_view>::name);
  const auto parts = split(everyday == kEverydayNames.end() ? plain : everyday->value, "_");
  if (parts.size() != 2 && (parts.size() != 3 || !has_word("scene display", parts[2])))
    return std::nullopt;

  const auto gamut = std::ranges::find(kGamuts, parts[1], &Named<Primaries>::name);
  if (gamut == kGamuts.end()) return std::nullopt;
  if (parts[0] == "srgb") return ColorSpace{gamut->value};
  if (parts[0] == "lin") return ColorSpace::linear(gamut->value);
  if (parts[0] == "pq") return ColorSpace{gamut->value, ColorSpace::Curve::kPq};
  if (!has_word("g18 g22 g24 g26", parts[0])) return std::nullopt;
  return ColorSpace{gamut->value, ColorSpace::Curve::kPower,
                    to_int(parts[0].substr(1)).value_or(0) / 10.0};
}

ColorSpace parse_color_space(std::string_view name) {
  if (const std::optional<ColorSpace> space = color_space_named(name)) return *space;
  throw UsageError(
      "found \"{}\"; expected srgb, linear, acescg, aces2065-1, linear-rec2020, display-p3, "
      "adobe-rgb, or a Color Interop name such as g22_rec709_scene",
      name);
}

std::optional<ColorSpace> color_space_of_cicp(std::array<int, 4> codes) {
  const auto [gamut, curve, matrix, is_full] = codes;
  if ((gamut != 1 && gamut != 9 && gamut != 12) || matrix != 0) return std::nullopt;
  ColorSpace space{gamut == 1   ? kRec709
                   : gamut == 9 ? kRec2020
                                : kP3D65,
                   ColorSpace::Curve::kPower, 1, is_full == 0};
  switch (curve) {
    case 1:
    case 6:
    case 14:
    case 15: space.exponent = 2.4; break;  // Video, as ITU-R BT.1886 shows it.
    case 4: space.exponent = 2.2; break;
    case 5: space.exponent = 2.8; break;
    case 8: break;
    case 13: space.curve = ColorSpace::Curve::kSrgb; break;
    case 16: space.curve = ColorSpace::Curve::kPq; break;
    default: return std::nullopt;
  }
  return space;
}

void refuse_color_space(std::string_view name) {
  throw Error(
      "its colour space, {}, is not one that palkiln converts; save it as sRGB, or name one with "
      "{}",
      name, Flag("--input-colorspace"));
}

SrgbConverter::SrgbConverter(const ColorSpace& space, double gain) : space_(space) {
  if (space.refusal) std::rethrow_exception(space.refusal);
  Eigen::Matrix3d matrix = Eigen::Matrix3d::Identity();
  if (!space.has_srgb_primaries()) matrix = cones_of(kRec709).inverse() * cones_of(space.primaries);
  if (!matrix.allFinite())
    throw Error("the primaries that it states make no colour space; name one with {}",
                Flag("--input-colorspace"));
  for (int i = 0; i < 9; ++i) matrix_[i] = gain * matrix(i / 3, i % 3);
  for (int byte = 0; byte < 256; ++byte)
    light_of_byte_[byte] = light_of_sample(byte / 255.0, space);
}

Srgb8 SrgbConverter::from_light(double r, double g, double b) const {
  const auto channel = [&](int first) {
    return byte_of_linear(
        static_cast<float>(matrix_[first] * r + matrix_[first + 1] * g + matrix_[first + 2] * b));
  };
  return {channel(0), channel(3), channel(6)};
}

Srgb8 SrgbConverter::operator()(double r, double g, double b) const {
  if (space_.profile) {
    const auto bounded = [](double sample) {
      return static_cast<float>(sample > 0 ? std::min(sample, 1e4) : 0);
    };
    const IccProfile::Samples light =
        space_.profile->light_of({bounded(r), bounded(g), bounded(b)});
    return from_light(light[0], light[1], light[2]);
  }
  return from_light(light_of_sample(r, space_), light_of_sample(g, space_),
                    light_of_sample(b, space_));
}

Rgba8 SrgbConverter::operator()(Rgba8 pixel) const {
  if (space_.profile)
    return with_alpha((*this)(pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0), pixel.a);
  return with_alpha(
      from_light(light_of_byte_[pixel.r], light_of_byte_[pixel.g], light_of_byte_[pixel.b]),
      pixel.a);
}

}  // namespace palkiln
