// A pixel's light is its Oklab lightness in the render over that of its unlit colour: about 1 where
// a white lamp shines on it fully, 0.6 in the shade, and more than 1.2 only in a highlight.

#include "palkiln/bake/material_painter.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/file_names.h"
#include "palkiln/base/text.h"
#include "palkiln/color/oklab.h"
#include "palkiln/image/adjust.h"
#include "palkiln/image/tiling.h"
#include "palkiln/quantize/nearest.h"
#include "palkiln/quantize/ordered_dither.h"

namespace palkiln {
namespace {

constexpr double kShade = 0.6, kFullLight = 1.0, kHighlight = 1.36, kLineLight = 0.42;
constexpr double kOutlineLightness = 0.2;
constexpr double kUsualLightness = 0.6;  // Of an unlit colour that is not known beforehand.
constexpr int kLineDepth = 24;           // A pixel and a half.

// Blender calls the copy of a material "cloth.001".
std::string_view without_copy_number(std::string_view name) {
  const bool has_one =
      name.size() > 4 && name[name.size() - 4] == '.' && to_int(name.substr(name.size() - 3));
  return has_one ? name.substr(0, name.size() - 4) : name;
}

Srgb8 in_light(Srgb8 color, double light) {
  const LinearRgb linear = to_linear(color);
  const double share = light * light * light;
  return to_srgb8(LinearRgb{linear.r * share, linear.g * share, linear.b * share});
}

// The light that each of `count` tones stands for. The tones divide evenly the range of light that
// a matte surface gets. If there are three or more, the last is for highlights.
std::vector<double> lights_of_tones(int count) {
  constexpr double kDimmest = 0.47, kBrightest = 1.23;
  const int matte = count >= 3 ? count - 1 : count;
  std::vector<double> lights;
  for (int i = 0; i < matte; ++i)
    lights.push_back(kDimmest + (kBrightest - kDimmest) * (i + 0.5) / matte);
  if (matte < count) lights.push_back(kHighlight);
  return lights;
}

// The lightness in a render that an entry of `lightness` stands for, in a ramp whose lightest entry
// is `top`. Usually the two are the same. But a ramp that is too dark for the material is
// stretched, so that the lit side is not all one entry. Its last quarter is stretched further
// still, to leave room for highlights.
double stretched(double lightness, double top, double unlit) {
  const double gain = std::max(1.0, unlit / std::max(top, 0.01));
  const double knee = 0.75 * top * gain, lack = std::min(1.3 * unlit, 0.97) - top * gain;
  lightness *= gain;
  return lightness <= knee || lack <= 0
             ? lightness
             : lightness + lack * (lightness - knee) / (top * gain - knee);
}

Srgb8 with_saturation(Srgb8 color, double saturation) {
  RgbaImage pixel({1, 1}, with_alpha(color));
  adjust_tone(pixel, {.saturation = saturation});
  return pixel.pixels[0].rgb();
}

}  // namespace

bool fits_material(const MaterialTie& tie, std::string_view name) {
  return tie.name == name || matches_wildcard(tie.name, name) ||
         matches_wildcard(tie.name, without_copy_number(name));
}

const MaterialTie* tie_for(const ConvertOptions& options, std::string_view name) {
  const auto found = std::find_if(options.material.rbegin(), options.material.rend(),
                                  [&](const MaterialTie& tie) { return fits_material(tie, name); });
  return found == options.material.rend() ? nullptr : &*found;
}

MaterialPainter::MaterialPainter(const Palette& palette, const ConvertOptions& options,
                                 const PaletteHistory& history, const IndexSet& plain)
    : palette_(palette), options_(options), history_(history), plain_(plain) {
  for (int index = 0; index < kPaletteSize; ++index) {
    points_[index] = locate(options.metric, palette[index]);
    lightness_[index] = to_oklab(palette[index]).l;
  }
  for (const IndexSet& ramp : shading_ramps(palette)) {
    if (!(ramp & plain).empty()) ramps_.push_back(ramp & plain);
  }
}

// The ramps that `--material` gives the material, or else the ramp that has its name; none if it is
// not tied.
std::vector<IndexSet> MaterialPainter::tied_ramps(const Material& material) const {
  if (const MaterialTie* tie = tie_for(options_, material.name)) return tie->ramps;
  const IndexSet named = history_.ramp_named(without_copy_number(material.name)) &
                         (palette_.visible() - palette_.excluded - palette_.spare) &
                         options_.only.value_or(IndexSet::all());
  return named.empty() ? std::vector<IndexSet>() : std::vector{named};
}

// The ramp that shows a colour best, in the light and in the shade. Of two ramps that are equally
// far off, the more vivid is taken: skin in a greyer ramp looks ill, but in a redder ramp only
// stylised.
IndexSet MaterialPainter::best_ramp(Srgb8 unlit, std::span<const IndexSet> ramps) const {
  unlit = with_saturation(unlit, 1.15);
  std::vector<double> errors(ramps.size());
  for (const double light : {kFullLight, kFullLight, 0.8, kShade}) {
    const MetricPoint wanted = locate(options_.metric, in_light(unlit, light));
    for (std::size_t i = 0; i < ramps.size(); ++i) {
      float least = std::numeric_limits<float>::max();
      for (const std::uint8_t index : ramps[i].indices())
        least = std::min(least, squared_distance(wanted, points_[index]));
      errors[i] += least;
    }
  }
  return ramps[std::ranges::min_element(errors) - errors.begin()];
}

// The ramp for a colour of an untied material. A small palette is seldom laid out in ramps. If no
// ramp has anything like the colour, a ramp is made up of the entries nearest to it in several
// lights.
IndexSet MaterialPainter::free_ramp(Srgb8 unlit) const {
  constexpr double kOtherColor = 8;  // In CIEDE2000.
  const IndexSet best = ramps_.empty() ? IndexSet() : best_ramp(unlit, ramps_);
  if (!palette_.ramps.empty() && !best.empty()) return best;
  const PaletteScan all(palette_, plain_, options_.metric);
  const auto is_shown_well = [&](double light) {
    const Srgb8 color = in_light(unlit, light);
    const auto error = [&](const PaletteScan& scan) {
      return ciede2000(to_cielab(color), to_cielab(palette_[scan.nearest(color)]));
    };
    return error({palette_, best, options_.metric}) < error(all) + kOtherColor;
  };
  if (!best.empty() &&
      std::ranges::all_of(std::array{kFullLight, kShade, kLineLight}, is_shown_well))
    return best;
  IndexSet own;
  for (const double light : {kLineLight, kShade, 0.8, kFullLight, kHighlight})
    own.insert(all.nearest(in_light(unlit, light)));
  own.insert(all.nearest(
      in_light(unlit, kOutlineLightness / std::max(to_oklab(unlit).l, kOutlineLightness))));
  return own;
}

// `unlit` is the lightness of the material's unlit colour, or nothing if the colour varies, as a
// texture's does.
MaterialPainter::Shades MaterialPainter::shades_in(const IndexSet& ramp,
                                                   std::optional<double> unlit,
                                                   bool is_tied) const {
  Shades shades{.ramp = is_tied ? ramp.indices() : by_lightness(palette_, ramp)};
  Bytes& entries = shades.ramp;
  if (lightness_[entries.front()] > lightness_[entries.back()]) std::ranges::reverse(entries);
  const int last = static_cast<int>(entries.size()) - 1;

  // The lightness in the render that each entry stands for. A tied ramp is spread over the whole
  // range of light, whatever its colours are. That range goes only halfway toward the material's
  // own lightness, so a pale material still comes out paler than a dark one.
  std::vector<double> meant;
  const double reference = (unlit.value_or(kUsualLightness) + kUsualLightness) / 2;
  const auto as_in_render = [&](double lightness) {
    return stretched(lightness, lightness_[entries.back()], unlit.value_or(0));
  };
  for (int i = 0; i <= last; ++i)
    meant.push_back(is_tied ? reference * (0.3 + 1.0 * i / std::max(last, 1))
                            : as_in_render(lightness_[entries[i]]));
  const auto place_of = [&](double lightness) {
    return static_cast<int>(
        std::ranges::min_element(meant, {}, [&](double own) { return std::abs(own - lightness); }) -
        meant.begin());
  };

  // The material's lightness in full light. A texture may have any lightness, so its tones divide
  // the ramp itself.
  const double full = unlit.value_or(std::min(meant.back(), 0.9) / 1.15);
  int darkest = last;
  if (options_.tones) {
    shades.lightness = lights_of_tones(*options_.tones);
    shades.entries.resize(shades.lightness.size());
    for (int i = *options_.tones - 1, above = last + 1; i >= 0; --i) {
      const double light = shades.lightness[i];
      // A pale material cannot be much lighter in a highlight.
      shades.lightness[i] = std::min(full * light, 1 + 0.01 * i);
      // Tones must differ if they can, but a highlight takes no entry from the lit side.
      darkest = std::max(std::min(place_of(shades.lightness[i]), above - 1), 0);
      if (light < kHighlight) above = darkest;
      shades.entries[i] = entries[darkest];
    }
  } else {
    std::tie(shades.lightness, shades.entries) = std::tie(meant, entries);
    darkest = place_of(full * kShade);
  }
  const int line = std::max(std::min(place_of(full * kLineLight), darkest - 1), 0);
  shades.line = entries[line];
  shades.outline = entries[std::min(
      line, is_tied ? (last + 6) / 12 : place_of(as_in_render(kOutlineLightness)))];
  return shades;
}

// The painting of one figure.
class MaterialPainter::FigurePainting {
 public:
  FigurePainting(const MaterialPainter& painter, const Figure& figure, IndexedImage& image)
      : painter_(painter),
        options_(painter.options_),
        figure_(figure),
        image_(image),
        shades_at_(image.size()) {
    for (const Material& material : figure.materials) ties_.push_back(painter.tied_ramps(material));
  }

  void shade(int x, int y, Srgb8 lit) {
    const Shades* shades = shades_at_.at(x, y) =
        image_.is_hole(x, y) ? nullptr : shades_for(figure_.pixels.at(x, y));
    if (shades == nullptr) return;
    const std::vector<double>& steps = shades->lightness;
    const double lightness = to_oklab(lit).l;
    std::size_t place = std::min<std::size_t>(
        std::ranges::lower_bound(steps, lightness) - steps.begin(), steps.size() - 1);
    if (place > 0) {
      // Any dither is drawn as an ordered dither here, since no other stays still on a figure that
      // moves.
      const Point at = Point{x, y} - image_.origin.value_or(Point{});
      const double strength = options_.dither == Dither::kNone ? 0 : options_.dither_strength;
      const double edge = 0.5 + strength * (bayer_threshold(at) - 0.5);
      if (lightness < steps[place - 1] + edge * (steps[place] - steps[place - 1])) --place;
    }
    image_.at(x, y) = shades->entries[place];
  }

  // A line lies on the farther side of a step in depth.
  void draw_line(int x, int y) {
    const FigurePixel& own = figure_.pixels.at(x, y);
    const Shades* shades = shades_at_.at(x, y);
    if (shades == nullptr || own.is_detail || own.glows) return;
    for_each_near(image_.size(), {x, y}, false, [&](Point at, Point offset) {
      const FigurePixel& other = figure_.pixels.at(at.x, at.y);
      if (offset.x * offset.y != 0 || image_.is_hole(at.x, at.y) || other.farthest == 0 ||
          other.farthest + kLineDepth > own.nearest)
        return;
      if (std::ranges::find(shades->ramp, shades->line) <
          std::ranges::find(shades->ramp, image_.at(x, y)))
        image_.at(x, y) = shades->line;
    });
  }

  // A pixel that is unlike all its neighbours of the same material and ramp takes their commonest
  // entry, unless it is a highlight.
  void clean(int x, int y, const IndexedImage& before) {
    const Shades* shades = shades_at_.at(x, y);
    const std::uint8_t own = before.at(x, y);
    if (shades == nullptr || (shades->entries.size() >= 3 && own == shades->entries.back() &&
                              own != shades->entries.rbegin()[1]))
      return;
    Bytes around;
    for_each_near(image_.size(), {x, y}, false, [&](Point at, Point offset) {
      if (offset != Point{} && shades_at_.at(at.x, at.y) == shades)
        around.push_back(before.at(at.x, at.y));
    });
    if (around.empty() || std::ranges::count(around, own) != 0) return;
    image_.at(x, y) = std::ranges::max(
        around, {}, [&](std::uint8_t index) { return std::ranges::count(around, index); });
  }

  std::int16_t outline(int x, int y) const {
    return shades_at_.at(x, y) != nullptr ? shades_at_.at(x, y)->outline : -1;
  }

 private:
  // Null for a pixel that stays as it was matched.
  const Shades* shades_for(const FigurePixel& pixel) {
    if (pixel.material == 0) return nullptr;
    const Material& material = figure_.materials[pixel.material - 1];
    const std::vector<IndexSet>& tied = ties_[pixel.material - 1];
    // A material that is tied to no ramps is matched by colour. So is a glowing pixel, unless its
    // material is tied and has one colour all over.
    const bool is_free = tied.empty() && tie_for(options_, material.name) != nullptr;
    if (is_free || (pixel.glows && (tied.empty() || !material.color))) return nullptr;
    const Shades*& known = by_color_[{pixel.material, pixel.unlit}];
    if (known != nullptr) return known;

    const Srgb8 color = with_saturation(pixel.unlit, options_.saturation);
    const IndexSet ramp =
        tied.empty() ? painter_.free_ramp(color) : painter_.best_ramp(color, tied);
    const auto [shades, is_new] = by_ramp_.try_emplace({pixel.material, ramp.to_string()});
    const std::optional<double> lightness =
        material.color ? std::optional(std::max(to_oklab(color).l, 0.1)) : std::nullopt;
    if (is_new) shades->second = painter_.shades_in(ramp, lightness, !tied.empty());
    return known = &shades->second;
  }

  const MaterialPainter& painter_;
  const ConvertOptions& options_;
  const Figure& figure_;
  IndexedImage& image_;
  std::vector<std::vector<IndexSet>> ties_;  // By material.
  std::map<std::pair<int, std::string>, Shades> by_ramp_;
  std::map<std::pair<int, Srgb8>, const Shades*> by_color_;
  Raster<const Shades*> shades_at_;
};

Raster<std::int16_t> MaterialPainter::paint(const Figure& figure, const RgbaImage& lit,
                                            IndexedImage& image) const {
  FigurePainting painting(*this, figure, image);
  const auto for_each_pixel = [&](const auto& step) {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) step(x, y);
    }
  };
  for_each_pixel([&](int x, int y) { painting.shade(x, y, lit.at(x, y).rgb()); });
  if (options_.lines) for_each_pixel([&](int x, int y) { painting.draw_line(x, y); });
  if (options_.tones && options_.dither == Dither::kNone)
    for_each_pixel([&, before = image](int x, int y) { painting.clean(x, y, before); });
  Raster<std::int16_t> outlines(image.size());
  for_each_pixel([&](int x, int y) { outlines.at(x, y) = painting.outline(x, y); });
  return outlines;
}

std::uint8_t MaterialPainter::outline_of(std::uint8_t index) const {
  const auto own =
      std::ranges::find_if(ramps_, [&](const IndexSet& ramp) { return ramp.contains(index); });
  const IndexSet reserved = shades_open_to(palette_, index) - palette_.usable();
  IndexSet entries = (!reserved.empty()     ? reserved
                      : own != ramps_.end() ? *own
                                            : IndexSet()) -
                     palette_.glowing();
  if (entries.empty()) entries = free_ramp(palette_[index]);
  return std::ranges::min(entries.indices(), {}, [&](std::uint8_t entry) {
    return std::abs(lightness_[entry] - kOutlineLightness);
  });
}

}  // namespace palkiln
