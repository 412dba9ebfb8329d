// Colour spaces other than sRGB. The arithmetic is ours, and not OpenColorIO's, because it has to
// give the same bytes on every system, and to work for PNG in a build without OpenImageIO.
#pragma once

#include <array>
#include <cmath>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "palkiln/color/icc_profile.h"
#include "palkiln/color/srgb.h"

namespace palkiln {

/// The CIE x and y of red, green, blue and white.
using Primaries = std::array<double, 8>;

inline constexpr Primaries kRec709 = {0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329};

/// What the samples of a picture mean.
struct ColorSpace {
  enum class Curve { kSrgb, kPower, kPq };

  Primaries primaries = kRec709;
  Curve curve = Curve::kSrgb;
  double exponent = 1;     ///< For Curve::kPower; 1 is linear light.
  bool is_narrow = false;  ///< Black is 16 and white 235, as in video.

  /// If set, the profile replaces all the fields above.
  std::shared_ptr<const IccProfile> profile;

  /// The Error that says why the samples cannot be converted, if they cannot. It is thrown only
  /// when a picture has to be converted.
  std::exception_ptr refusal;

  /// Returns `read()`. If that throws an Error, returns a space that holds the Error as its
  /// `refusal`.
  static ColorSpace or_refusal(const std::function<ColorSpace()>& read);

  static ColorSpace of_profile(ByteView icc) {
    return or_refusal([&] { return ColorSpace{.profile = IccProfile::unless_srgb(icc)}; });
  }

  /// Plain sRGB if this space has sRGB's primaries and a gamma of 2.2, and otherwise this space.
  /// Programs that have no other way to say sRGB state it like that.
  ColorSpace as_meant() const {
    return has_srgb_primaries() && std::abs(exponent - 2.2) < 0.05 ? ColorSpace() : *this;
  }

  static ColorSpace linear(const Primaries& primaries = kRec709) {
    return {primaries, Curve::kPower};
  }

  bool is_linear() const { return curve == Curve::kPower && exponent == 1; }

  /// True if the primaries are sRGB's, as nearly as files state them.
  bool has_srgb_primaries() const;

  bool is_srgb() const {
    return !profile && !refusal && curve == Curve::kSrgb && !is_narrow && has_srgb_primaries();
  }
};

/// Knows the Color Interop Forum's names, as "lin_ap1_scene", and everyday ones, as "ACEScg".
std::optional<ColorSpace> color_space_named(std::string_view name);

/// As `color_space_named`, but an unknown name throws a UsageError that lists some known ones.
ColorSpace parse_color_space(std::string_view name);

/// The colour space for the four numbers of ITU-T H.273, as in a PNG's cICP chunk.
std::optional<ColorSpace> color_space_of_cicp(std::array<int, 4> codes);

/// Throws the Error for a file that names a colour space which cannot be converted.
[[noreturn]] void refuse_color_space(std::string_view name);

/// Turns the samples of a colour space into sRGB. White stays white, by Bradford's adaptation, and
/// what sRGB cannot show is clipped.
class SrgbConverter {
 public:
  /// `gain` multiplies the light before it is clipped. Throws Error if the space has a
  /// refusal, or its primaries span no colours.
  explicit SrgbConverter(const ColorSpace& space, double gain = 1);

  /// Converts samples whose range is 0 to 1.
  Srgb8 operator()(double r, double g, double b) const;

  Rgba8 operator()(Rgba8 pixel) const;

 private:
  Srgb8 from_light(double r, double g, double b) const;

  ColorSpace space_;
  std::array<double, 9> matrix_{};
  std::array<double, 256> light_of_byte_{};
};

}  // namespace palkiln
