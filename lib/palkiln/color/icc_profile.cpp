#include "palkiln/color/icc_profile.h"

#define CMS_NO_REGISTER_KEYWORD 1
#include <algorithm>
#include <deque>
#include <mutex>

#include <lcms2.h>

#include "palkiln/color/srgb.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

using ProfileHandle = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

ProfileHandle linear_srgb() {
  const cmsCIExyY white{0.3127, 0.329, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> line(cmsBuildGamma(nullptr, 1),
                                                                        cmsFreeToneCurve);
  const std::array curves = {line.get(), line.get(), line.get()};
  return {cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile};
}

[[noreturn]] void fail_as_damaged() {
  throw Error("its colour profile is damaged; save it again, or give {}",
              Flag("--input-colorspace", "srgb"));
}

}  // namespace

std::shared_ptr<const IccProfile> IccProfile::open(ByteView bytes) {
  const ProfileHandle stated(
      cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())),
      cmsCloseProfile);
  if (!stated) fail_as_damaged();
  const auto profile = std::make_shared<IccProfile>();
  profile->is_grey_ = cmsGetColorSpace(stated.get()) == cmsSigGrayData;
  if (!profile->is_grey_ && cmsGetColorSpace(stated.get()) != cmsSigRgbData) return nullptr;

  void* transform =
      cmsCreateTransform(stated.get(), profile->is_grey_ ? TYPE_GRAY_FLT : TYPE_RGB_FLT,
                         linear_srgb().get(), TYPE_RGB_FLT, INTENT_RELATIVE_COLORIMETRIC,
                         cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION);
  if (transform == nullptr) fail_as_damaged();
  profile->transform_ = {transform, cmsDeleteTransform};
  return profile->is_srgb() ? nullptr : profile;
}

std::shared_ptr<const IccProfile> IccProfile::unless_srgb(ByteView bytes) {
  // The files of a batch share a few profiles, and opening a profile takes longer than converting a
  // sprite.
  constexpr std::size_t kRemembered = 8;
  static std::mutex mutex;
  static std::deque<std::pair<Bytes, std::shared_ptr<const IccProfile>>> known;
  const std::scoped_lock lock(mutex);
  for (const auto& [own, profile] : known) {
    if (std::ranges::equal(own, bytes)) return profile;
  }
  known.emplace_front(to_bytes(bytes), open(bytes));
  if (known.size() > kRemembered) known.pop_back();
  return known.front().second;
}

// The many sRGB profiles differ in their rounding. The error is about as large in each channel's
// linear light, but in a channel near black it comes to several steps of eight bits. So the test
// compares light, and not bytes.
bool IccProfile::is_srgb() const {
  constexpr std::array<std::uint8_t, 6> kLevels = {0, 12, 40, 110, 190, 255};
  for (std::size_t i = 0; i < 216; ++i) {
    const std::array color = {kLevels[i % 6], kLevels[i / 6 % 6], kLevels[i / 36]};
    const auto sample = [&](int c) { return static_cast<float>(color[c]) / 255; };
    const Samples light = light_of({sample(0), sample(1), sample(2)});
    const LinearRgb own = to_linear(Srgb8{color[0], color[1], color[2]});
    const double slack = 0.0005 + 0.01 * std::max({own.r, own.g, own.b});
    if (!(std::max({std::abs(light[0] - own.r), std::abs(light[1] - own.g),
                    std::abs(light[2] - own.b)}) < slack))
      return false;
  }
  return true;
}

IccProfile::Samples IccProfile::light_of(Samples samples) const {
  std::array<Samples, 3> lights{};
  cmsDoTransform(transform_.get(), samples.data(), lights.data(), is_grey_ ? 3 : 1);
  return is_grey_ ? Samples{lights[0][1], lights[1][1], lights[2][1]} : lights[0];
}

}  // namespace palkiln
