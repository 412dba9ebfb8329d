#include "views.h"

#include <algorithm>
#include <cmath>

#include "palkiln/analysis/coverage.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/text.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"
#include "palkiln/palette/ramps.h"
#include "palkiln/preview/raycaster.h"

namespace palkiln {
namespace {

struct Planes {
  explicit Planes(Size size) : entries(size), shown(size), solid(size) {}

  Raster<std::uint8_t> entries, shown, solid;
};

double number_in(const Json& value, double least, double most) {
  return std::clamp(value.number(), least, most);
}

// Where the request's camera is after its step.
Viewpoint viewpoint_in(const Json& request, const PreviewOptions& view, double seconds) {
  constexpr double kFarthest = 1e9, kLongestStep = 0.5;
  Camera camera{{number_in(request["x"], -kFarthest, kFarthest),
                 number_in(request["y"], -kFarthest, kFarthest)},
                std::remainder(request["degrees"].number(), 360)};
  const Vector2 way =
      camera.forward() * number_in(request["forward"], -kLongestStep, kLongestStep) +
      camera.right() * number_in(request["right"], -kLongestStep, kLongestStep);
  camera.position = walk_to(view.seed, camera.position, way);
  return {camera, view.resolution, number_in(request["distance"], 1, 128), seconds};
}

Planes draw_corridor(const RenderedDraft& side, const MapStream& map, const Viewpoint& viewpoint) {
  Planes planes(viewpoint.resolution);
  planes.entries.pixels = render(side.unlit_scene(), map, viewpoint).image.pixels;
  planes.shown.pixels = render(side.scene(), map, viewpoint).image.pixels;
  std::ranges::fill(planes.solid.pixels, 1);
  return planes;
}

// Draws each cell of the colormap as a patch of pixels, so that both phases show as a chequerboard.
Planes draw_colormap(const RenderedDraft& side, int rows) {
  constexpr Size kWhole{2 * kPaletteSize, 128};
  const Shades& shades = side.scene().shades;
  const IndexSet visible = side.palette().visible();
  Planes planes({kWhole.width, rows * std::max(2, kWhole.height / rows)});
  for (int y = 0; y < planes.shown.height; ++y) {
    for (int x = 0; x < kWhole.width; ++x) {
      const auto index = static_cast<std::uint8_t>(x * kPaletteSize / kWhole.width);
      planes.entries.at(x, y) = index;
      planes.shown.at(x, y) =
          shades.at(index, y * shades.count() / planes.shown.height, (x + y) % shades.phases);
      planes.solid.at(x, y) = visible.contains(index) ? 1 : 0;
    }
  }
  return planes;
}

// Clips side by side in rows, each with its frames on their origins.
class Gallery {
 public:
  // Lays out the clip `name` or, if the name is empty, a sample of all the clips.
  Gallery(const RenderedDraft& side, const std::string& name) {
    constexpr int kGap = 4;
    for (const Clip& clip : name.empty() ? side.sample() : side.clips()) {
      // A large picture would dwarf the rest.
      if (name.empty() ? !side.kinds().at(clip.name).is_large : as_valid_utf8(clip.name) == name)
        add(side, clip);
    }
    if (places_.empty() && !side.sample().empty()) add(side, side.sample()[0]);

    std::size_t area = 0;
    int widest = 0;
    for (const Place& place : places_) {
      area += Size{place.box.width + kGap, place.box.height + kGap}.area();
      widest = std::max(widest, place.box.width);
    }
    const int width =
        std::max(widest, static_cast<int>(std::sqrt(1.5 * static_cast<double>(area))));
    Point next;
    for (Place& place : places_) {
      if (next.x + place.box.width > width) next = {0, size_.height + kGap};
      place.corner = next;
      size_ = {std::max(size_.width, next.x + place.box.width),
               std::max(size_.height, next.y + place.box.height)};
      next.x += place.box.width + kGap;
    }
  }

  // `side` may differ from the rendering that the gallery was laid out for.
  Planes draw(const RenderedDraft& side, int shade, double seconds) const {
    const Shades& shades = side.scene().shades;
    const int row = std::clamp(shade, 0, shades.count() - 1);
    const IndexTable step = make_cycle_table(side.scene().cycles, [&](const Cycle& cycle) {
      return whole(seconds * cycle.steps_per_second);
    });
    Planes planes(size_);
    for (const Place& place : places_) {
      const auto own = std::ranges::find(side.clips(), place.clip->name, &Clip::name);
      if (own == side.clips().end() || std::ranges::count(own->frames, place.clip->frames[0]) == 0)
        continue;
      const auto frames = side.frames_of(place.clip->frames.size() == 1 ? *place.clip : *own);
      const IndexedImage& image = *frames[frame_at(seconds, frames.size())];
      const Point corner = place.corner - place.box.corner() - image.origin.value_or(Point{});
      for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
          const auto [u, v] = corner + Point{x, y};
          if (image.is_hole(x, y) || !planes.solid.contains(u, v)) continue;
          planes.entries.at(u, v) = image.at(x, y);
          planes.shown.at(u, v) = shades.at(step[image.at(x, y)], row, (x + y) % shades.phases);
          planes.solid.at(u, v) = 1;
        }
      }
    }
    return planes;
  }

  // Calls `visit(at, source, point)` for each pixel of the source pictures. `at` is the pixel's
  // position in the gallery, and `point` its position in `source`.
  template <class Visit>
  void for_each_source_pixel(const RenderedDraft& side, double seconds, Visit visit) const {
    for (const Place& place : places_) {
      const std::vector<std::size_t>& frames = place.clip->frames;
      const RenderedDraft::Source& source =
          side.source_of(frames[frame_at(seconds, frames.size())]);
      const Point corner =
          place.corner - place.box.corner() - source.colors.origin.value_or(Point{});
      for (int y = 0; y < source.colors.height; ++y) {
        for (int x = 0; x < source.colors.width; ++x) {
          const Point at = corner + Point{x, y};
          if (holds(place, at)) visit(at, source, Point{x, y});
        }
      }
    }
  }

  // The clip at a point, and the material if it has one there.
  Json pick(const RenderedDraft& side, double seconds, Point point) const {
    Json::Object found;
    for (const Place& place : places_) {
      if (holds(place, point)) found.emplace_back("clip", place.clip->name);
    }
    for_each_source_pixel(
        side, seconds, [&](Point at, const RenderedDraft::Source& source, Point own) {
          const FigurePixel* pixel =
              at == point && source.figure ? &source.figure->pixels.at(own.x, own.y) : nullptr;
          if (pixel != nullptr && pixel->material != 0)
            found.emplace_back("material", source.figure->materials[pixel->material - 1].name);
        });
    return found;
  }

 private:
  struct Place {
    const Clip* clip;
    Rect box;  // The bounds of all the clip's frames, relative to their origin.
    Point corner;
  };

  static std::size_t frame_at(double seconds, std::size_t count) {
    constexpr double kFramesPerSecond = 8;
    return whole(seconds * kFramesPerSecond) % count;
  }

  static bool holds(const Place& place, Point at) {
    const Point own = at - place.corner;
    return own.x >= 0 && own.y >= 0 && own.x < place.box.width && own.y < place.box.height;
  }

  void add(const RenderedDraft& side, const Clip& clip) {
    constexpr int kLongestSide = 4096;
    const std::vector<const IndexedImage*> frames = side.frames_of(clip);
    Point low = Point{} - frames[0]->origin.value_or(Point{}), high = low;
    for (const IndexedImage* frame : frames) {
      const Point corner = Point{} - frame->origin.value_or(Point{});
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x + frame->width),
              std::max(high.y, corner.y + frame->height)};
    }
    places_.push_back({&clip,
                       {low.x, low.y, std::min(high.x - low.x, kLongestSide),
                        std::min(high.y - low.y, kLongestSide)}});
  }

  std::vector<Place> places_;
  Size size_{1, 1};
};

}  // namespace

Bytes Views::draw(const Json& request, const Sides& sides) {
  if (sides.empty()) throw Error("there is nothing to show yet");
  const RenderedDraft& main = *sides.back();
  const std::string& subject = request["subject"].text();
  const double seconds = number_in(request["seconds"], 0, 1e9);
  Json::Object header;
  std::vector<Planes> drawn;
  Raster<Rgba8> sources;
  if (subject == "corridor") {
    const Viewpoint viewpoint = viewpoint_in(request, main.view(), seconds);
    const Camera& camera = viewpoint.camera;
    const std::pair options(main.view().seed, viewpoint.view_distance);
    if (std::exchange(map_options_, options) != options || !map_)
      map_ = std::make_unique<MapStream>(StreamOptions{options.first, options.second},
                                         camera.position);
    map_->load_view(camera.position);
    for (const auto& side : sides) drawn.push_back(draw_corridor(*side, *map_, viewpoint));
    header = {{"x", camera.position.x}, {"y", camera.position.y}};
  } else if (subject == "pictures") {
    const Gallery gallery(main, request["clip"].text());
    for (const auto& side : sides)
      drawn.push_back(gallery.draw(*side, request["shade"].integer(), seconds));
    Planes& planes = drawn.back();
    if (const Json& point = request["pick"]; !point.is_null())
      header.emplace_back(
          "picked", gallery.pick(main, seconds, {point["x"].integer(), point["y"].integer()}));
    const std::optional<Srgb8> lack =
        request["lack"].is_null() ? std::nullopt : from_hex(request["lack"].text());
    if (!request["source"].is_null()) sources = Raster<Rgba8>(planes.solid.size());
    if (lack || !sources.empty())
      gallery.for_each_source_pixel(
          main, seconds, [&](Point at, const RenderedDraft::Source& source, Point own) {
            const Rgba8 color = source.colors.at(own.x, own.y);
            if (!sources.empty()) sources.at(at.x, at.y) = color;
            std::uint8_t& solid = planes.solid.at(at.x, at.y);
            if (lack && solid != 0 && color.a != 0 &&
                is_of_lack(color.rgb(), main.palette()[planes.entries.at(at.x, at.y)], *lack))
              solid = 2;
          });
  } else {
    for (const auto& side : sides)
      drawn.push_back(draw_colormap(*side, main.scene().shades.count()));
  }

  Json::Array palettes;
  for (const auto& side : sides) {
    Json::Array colors;
    for (int index = 0; index < kPaletteSize; ++index)
      colors.emplace_back(to_number(side->palette()[index]));
    palettes.emplace_back(std::move(colors));
  }
  header.emplace_back("width", drawn[0].shown.width);
  header.emplace_back("height", drawn[0].shown.height);
  header.emplace_back("palettes", std::move(palettes));
  const std::string text = Json(header).dump();
  ByteWriter out;
  out.u32le(text.size());
  out.text(text);
  for (const Planes& planes : drawn) {
    for (const auto* plane : {&planes.entries, &planes.shown, &planes.solid})
      out.bytes(plane->pixels);
  }
  for (const Rgba8 color : sources.pixels)
    out.bytes(std::array{color.r, color.g, color.b, color.a});
  return out.finish();
}

}  // namespace palkiln
