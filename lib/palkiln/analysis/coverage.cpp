#include "palkiln/analysis/coverage.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "palkiln/color/oklab.h"
#include "palkiln/color/srgb.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {
namespace {

constexpr double kUnnoticed = 2.5;  // In CIEDE2000.
constexpr std::size_t kMostLacks = 10, kMostPictures = 3;

double harm_of(double de2000, std::uint64_t pixels) {
  const double excess = std::max(de2000 - kUnnoticed, 0.0);
  return excess * excess * std::sqrt(static_cast<double>(pixels));
}

double harm_of_lack(const Lack& lack) { return harm_of(lack.de2000, lack.pixels); }

// True of two colours that one ramp could hold.
bool are_of_one_material(Oklab a, Oklab b) {
  constexpr double kBase = 0.1, kAlike = 0.05;
  return chroma({0, a.a / (a.l + kBase) - b.a / (b.l + kBase),
                 a.b / (a.l + kBase) - b.b / (b.l + kBase)}) < kAlike;
}

// The stops of a ramp from the lightest colour of `lacks` to a shade dark enough for the colormap.
// The shades have the hue and the saturation of the first lack, which looks most wrong; a mean of
// all the lacks would be duller.
std::vector<Srgb8> stops_through(std::span<const Lack> lacks) {
  constexpr double kDarkest = 0.18;
  const Oklab first = to_oklab(lacks[0].color);
  Oklab lightest = first;
  for (const Lack& lack : lacks) {
    if (to_oklab(lack.color).l > lightest.l) lightest = to_oklab(lack.color);
  }
  const auto shade = [&](double lightness) {
    const double share = lightness / std::max(first.l, 0.01);
    return into_gamut(Oklab{lightness, first.a * share, first.b * share});
  };
  const double darkest = std::min(kDarkest, first.l / 2);
  return {into_gamut(lightest), shade((2 * lightest.l + darkest) / 3),
          shade((lightest.l + 2 * darkest) / 3), shade(darkest)};
}

}  // namespace

bool is_of_lack(Srgb8 pixel, Srgb8 gets, Srgb8 color) {
  return are_of_one_material(to_oklab(pixel), to_oklab(color)) &&
         ciede2000(to_cielab(pixel), to_cielab(gets)) > kUnnoticed;
}

Coverage::Coverage(Palette palette, Metric metric)
    : palette_(std::move(palette)), matcher_(palette_, palette_.matchable(), metric) {
  for (const std::uint8_t index : (palette_.glowing() | palette_.reserved).indices())
    exact_.insert(palette_[index]);
}

void Coverage::add(const std::string& name, const RgbaImage& image, const Keying& keying) {
  std::unordered_map<std::uint32_t, Cube> own;
  IndexSet used;
  for (const Rgba8 pixel : image.pixels) {
    if (keying.is_hole(pixel) || exact_.contains(pixel.rgb())) continue;
    used.insert(matcher_.nearest(pixel.rgb()));
    Cube& cube = own[to_number(pixel.rgb()) & 0xf8f8f8];
    cube.sums = {cube.sums[0] + pixel.r, cube.sums[1] + pixel.g, cube.sums[2] + pixel.b};
    ++cube.pixels;
  }
  const std::scoped_lock lock(mutex_);
  used_ = used_ | used;
  for (const auto& [corner, more] : own) {
    Cube& cube = cubes_[corner];
    std::ranges::transform(cube.sums, more.sums, cube.sums.begin(), std::plus());
    cube.pixels += more.pixels;
    cube.pictures.emplace(more.pixels, name);
    if (cube.pictures.size() > kMostPictures) cube.pictures.erase(cube.pictures.begin());
  }
}

std::vector<std::pair<Lack, const Coverage::Cube*>> Coverage::poor_cubes() const {
  std::vector<std::pair<Lack, const Cube*>> poor;
  for (const auto& [corner, cube] : cubes_) {
    const auto count = static_cast<double>(cube.pixels);
    const Srgb8 color =
        to_srgb8(Srgb{cube.sums[0] / count, cube.sums[1] / count, cube.sums[2] / count});
    const std::uint8_t index = matcher_.nearest(color);
    const double de2000 = ciede2000(to_cielab(color), to_cielab(palette_[index]));
    if (de2000 > kUnnoticed) poor.emplace_back(Lack{color, index, de2000, cube.pixels}, &cube);
  }
  std::ranges::stable_sort(poor, std::greater(),
                           [](const auto& row) { return harm_of_lack(row.first); });
  return poor;
}

std::vector<Lack> Coverage::lacks() const {
  std::vector<Lack> groups;
  std::vector<std::vector<Lack>> members;
  std::vector<std::map<std::string, std::uint64_t>> pictures;
  for (const auto& [lack, cube] : poor_cubes()) {
    const Oklab color = to_oklab(lack.color);
    const std::size_t group =
        std::ranges::find_if(
            groups,
            [&](const Lack& other) { return are_of_one_material(color, to_oklab(other.color)); }) -
        groups.begin();
    if (group == groups.size()) {
      groups.push_back({lack.color, lack.index, lack.de2000});
      pictures.emplace_back();
      members.emplace_back();
    }
    // Far better served than the group's worst colour, so not counted.
    if (2 * lack.de2000 < groups[group].de2000) continue;
    members[group].push_back(lack);
    groups[group].pixels += lack.pixels;
    for (const auto& [pixels, name] : cube->pictures) pictures[group][name] += pixels;
  }
  for (std::size_t i = 0; i < groups.size(); ++i) {
    groups[i].stops = stops_through(members[i]);
    std::vector<std::string>& names = groups[i].pictures;
    for (const auto& [name, pixels] : pictures[i]) names.push_back(name);
    std::ranges::stable_sort(names, std::greater(),
                             [&](const std::string& name) { return pictures[i].at(name); });
    names.resize(std::min(names.size(), kMostPictures));
  }
  std::ranges::stable_sort(groups, std::greater(), harm_of_lack);
  groups.resize(std::min(groups.size(), kMostLacks));
  return groups;
}

std::optional<Ramp> Coverage::best_new_ramp() const {
  constexpr int kLength = 12;
  const auto poor = poor_cubes();
  std::optional<Ramp> best;
  double best_gain = 0;
  for (const Lack& leader : lacks()) {
    std::vector<Lack> members;
    for (const auto& [lack, cube] : poor) {
      if (are_of_one_material(to_oklab(lack.color), to_oklab(leader.color)))
        members.push_back(lack);
    }
    const std::vector<Srgb8>& stops = leader.stops;
    std::vector<Cielab> entries;
    for (const Srgb8 color : join_stops(stops, kLength)) entries.push_back(to_cielab(color));
    double gain = 0;
    for (const Lack& lack : members) {
      const Cielab own = to_cielab(lack.color);
      double least = lack.de2000;
      for (const Cielab entry : entries) least = std::min(least, ciede2000(own, entry));
      gain += harm_of_lack(lack) - harm_of(least, lack.pixels);
    }
    if (gain <= best_gain) continue;
    best_gain = gain;
    best =
        Ramp{name_for_new_ramp(palette_, to_oklab(leader.color)), palette_.size(), kLength, stops};
  }
  return best;
}

}  // namespace palkiln
