#include "viewer.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/options/spellings.h"
#include "palkiln/report/canvas.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {
namespace {

template <class Value, std::size_t kCount>
std::string name_after(Value value, const std::array<Named<Value>, kCount>& names) {
  const std::size_t next =
      std::ranges::find(names, value, &Named<Value>::value) - names.begin() + 1;
  const bool is_own_name = next < kCount && names[next].name == name_of(names[next].value, names);
  return std::string(names[is_own_name ? next : 0].name);
}

// The first of `steps` above `value`, and after the last the first again.
std::string step_after(double value, std::initializer_list<double> steps) {
  const double* next = std::ranges::upper_bound(steps, value);
  return fmt::format("{}", next == steps.end() ? *steps.begin() : *next);
}

std::string light_after(Srgb8 light) {
  // White, a torch, the moon and an alarm.
  constexpr std::array kLights = {kWhite, rgb(0xffc890), rgb(0xa0b8ff), rgb(0xff6050)};
  const std::size_t next = std::ranges::find(kLights, light) - kLights.begin() + 1;
  return to_hex(kLights[next < kLights.size() ? next : 0]);
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t space = text.size() > columns ? text.rfind(' ', columns) : text.size();
    const std::size_t length = space == 0 || space > columns ? columns : space;
    lines.emplace_back(text.substr(0, length));
    text = trimmed(text.substr(length));
  }
  return lines;
}

void draw_lines(RgbaImage& view, int y, std::span<const std::string> lines, Srgb8 color) {
  for (const std::string& line : lines) {
    fill(view, {0, y, 2 + kCharacter.width * static_cast<int>(line.size()), kCharacter.height},
         kPaper);
    draw_text(view, {2, y + 1}, line, color, 1);
    y += kCharacter.height;
  }
}

}  // namespace

Viewer::Viewer(ViewSettings settings) : settings_(std::move(settings)) {
  viewpoint_ = viewpoint_of(settings_.resolve());
  load();
}

Viewer::Stamps Viewer::stamps() const {
  Stamps found = {file_status(settings_.project()), file_status(watched_.palette.palette)};
  try {
    for (const Path& path : files_of(watched_, watched_palette_))
      found.push_back(file_status(path));
  } catch (const Error&) {
    found.emplace_back();  // Loading will say what is wrong.
  }
  return found;
}

void Viewer::load() {
  watched_ = settings_.resolve();
  stamps_ = stamps();
  const Palette palette = load_palette(watched_.palette).palette;
  if (std::exchange(watched_palette_, palette) != palette)
    stamps_ = stamps();  // The palette decides whether glow masks count.
  stage_ = load_stage(watched_, {palette});
  options_ = watched_;
  viewpoint_.resolution = options_.resolution;
  viewpoint_.view_distance = options_.view_distance;
  map_ = std::make_unique<MapStream>(StreamOptions{options_.seed, options_.view_distance},
                                     viewpoint_.camera.position);
  trouble_ = stage_.warnings.empty() ? "" : "warning: " + stage_.warnings[0].line();
}

void Viewer::try_to_load() try { load(); } catch (const Error& error) {
  trouble_ = fmt::format("error: {}", error.what());
}

void Viewer::follow_files() {
  if (Stamps now = stamps(); now != stamps_) {
    stamps_ = std::move(now);
    try_to_load();
  }
}

void Viewer::move(Vector2 pace, double turn_degrees, double seconds) {
  constexpr double kRadius = 0.2;
  Camera& camera = viewpoint_.camera;
  camera.degrees = std::remainder(camera.degrees + turn_degrees, 360);
  const Vector2 velocity = camera.forward() * pace.x + camera.right() * pace.y;
  const auto is_wall = [&](Vector2 at) {
    return map_->at(whole(at.x), whole(at.y)).kind == Tile::Kind::kWall;
  };
  // One axis at a time, so as to slide along a wall.
  for (const Vector2 step : {Vector2{velocity.x * seconds, 0}, Vector2{0, velocity.y * seconds}}) {
    const double length = std::abs(step.x + step.y);
    if (length > 0 &&
        (is_wall(camera.position) || !is_wall(camera.position + step * (1 + kRadius / length))))
      camera.position = camera.position + step;
  }
  viewpoint_.seconds += seconds;
  map_->update(camera.position, velocity, seconds);
}

std::string Viewer::save_screenshot() const {
  Path path;
  for (int number = 1; path.empty() || file_status(path); ++number)
    path = fmt::format("palkiln-view-{:03}.png", number);
  in_context(path.generic_string(), [&] {
    write_file_atomically(path, encode_png(render(stage_, *map_, viewpoint_), stage_.palette));
  });
  return "saved " + path.generic_string();
}

std::string Viewer::press(char key) try {
  const ConvertOptions& matching = options_.convert;
  const Camera& camera = viewpoint_.camera;
  const ColormapOptions& shading = options_.colormap;
  const auto nudged = [&](double value, bool is_up, double least, double most) {
    return fmt::format("{}", std::clamp(value + (is_up ? 2 : -2), least, most));
  };
  switch (key) {
    case '1': settings_.change("metric", name_after(matching.metric, kMetricNames)); break;
    case '2': settings_.change("solver", name_after(shading.solver, kSolverNames)); break;
    case '3': settings_.change("dither", name_after(matching.dither, kDitherNames)); break;
    case '4': settings_.change("split", options_.split ? "false" : "true"); break;
    case '5':
    case '6': settings_.change("hue-shift", nudged(shading.hue_shift, key == '6', 0, 180)); break;
    case '7':
    case '8':
      settings_.change("view-distance", nudged(options_.view_distance, key == '8', 2, 128));
      break;
    case '9': settings_.change("phases", shading.phases == 1 ? "2" : "1"); break;
    case 'k':
      settings_.change("keep-detail", step_after(shading.keep_detail, {0, 0.5, 1, 2, 4}));
      break;
    case 'c':
      settings_.change("light-curve", step_after(shading.light_curve, {0.5, 0.7, 1, 1.5, 2.2}));
      break;
    case 'b': settings_.change("ambient", step_after(shading.ambient, {0, 0.1, 0.2, 0.4})); break;
    case 'l': settings_.change("light", light_after(shading.light)); break;
    case 'i': settings_.toggle("shade-into"); break;
    case 'f':
      settings_.change("camera", fmt::format("{:.3f},{:.3f},{:.2f}", camera.position.x,
                                             camera.position.y, camera.degrees));
      viewpoint_.camera = viewpoint_of(settings_.resolve()).camera;  // As rounded.
      return settings_.as_flags();
    case 'p': return save_screenshot();
    case 'h': shows_keys_ = !shows_keys_; return {};
    default: return {};
  }
  try_to_load();
  return {};
} catch (const Error& error) {
  trouble_ = fmt::format("error: {}", error.what());
  return {};
}

RgbaImage Viewer::draw() const {
  RgbaImage view = to_rgba(render(stage_, *map_, viewpoint_), stage_.palette);
  const ConvertOptions& matching = options_.convert;
  const ColormapOptions& shading = options_.colormap;
  const std::array<std::string, 6> keys = {
      fmt::format("1 {}  2 {}  3 dither {}  4 split", name_of(matching.metric, kMetricNames),
                  name_of(shading.solver, kSolverNames), name_of(matching.dither, kDitherNames)),
      fmt::format("5/6 hue shift {}  7/8 view distance {}", shading.hue_shift,
                  options_.view_distance),
      fmt::format("9 phases {}  K detail {}  I shade-into {}", shading.phases, shading.keep_detail,
                  shading.shade_into.empty() ? "off" : "on"),
      fmt::format("C curve {}  B ambient {}  L light {}", shading.light_curve, shading.ambient,
                  to_hex(shading.light)),
      "WASD move  Shift run  click or arrows turn",
      "P screenshot  F print flags  H hide  Esc quit"};
  if (shows_keys_)
    draw_lines(view, view.height - static_cast<int>(keys.size()) * kCharacter.height, keys, kInk);

  draw_lines(view, 0, wrapped(trouble_, std::max(view.width / kCharacter.width - 1, 1)),
             rgb(0xff6060));
  return view;
}

}  // namespace palkiln
