// Walls are one tile high, and the eye is halfway up. Depth is distance along the view's direction,
// so that a thing of size s at depth d covers s * focal / d pixels.

#include "palkiln/preview/raycaster.h"

#include <algorithm>
#include <cmath>

#include "palkiln/image/raster_ops.h"
#include "palkiln/image/tiling.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

using Kind = Tile::Kind;

constexpr double kNearest = 0.05;
constexpr double kFramesPerSecond = 8;

std::vector<palkiln_image> images_of(const std::vector<Tiling>& tilings, double seconds) {
  std::vector<palkiln_image> images(tilings.size());
  std::ranges::transform(tilings, images.begin(), [&](const Tiling& frames) {
    return frames[whole(seconds * kFramesPerSecond) % frames.size()].image();
  });
  return images;
}

const palkiln_image& pick(const std::vector<palkiln_image>& images, Tile tile) {
  return images[tile.material * images.size() >> 8];
}

// `u` and `v` are fractions of 65536.
std::uint8_t texel(const palkiln_image& image, int u, int v) {
  return palkiln_image_at(&image, u * image.width >> 16, v * image.height >> 16);
}

// The colormap's row for one depth.
struct Light {
  const std::uint8_t* row;
  int phase_rows;  // The distance in rows to the second phase; 0 with one phase.

  std::uint8_t on(int index, int x, int y) const {
    return palkiln_colormap_phase(row, phase_rows, x, y)[index];
  }
};

// The colormap with its columns moved as the cycles stand at `seconds`, so that cycling and shading
// take one look-up.
Shades cycled(const Scene& scene, double seconds) {
  const IndexTable step = make_cycle_table(
      scene.cycles, [&](const Cycle& cycle) { return whole(seconds * cycle.steps_per_second); });
  const Colormap& table = scene.shades.table;
  return {generate(table.size(), [&](int index, int row) { return table.at(step[index], row); }),
          scene.shades.phases};
}

class Raycaster {
 public:
  Raycaster(const Scene& scene, const MapStream& map, const Viewpoint& view)
      : scene_(scene),
        map_(map),
        view_(view),
        eye_(view.camera.position),
        forward_(view.camera.forward()),
        right_(view.camera.right()),
        focal_(0.75 * view.resolution.width),
        horizon_(view.resolution.height / 2.0),
        shades_(cycled(scene, view.seconds)),
        frame_{IndexedImage(view.resolution)},
        depths_(view.resolution.width) {}

  Frame draw() {
    const auto floors = images_of(scene_.floors, view_.seconds),
               ceilings = images_of(scene_.ceilings, view_.seconds),
               waters = images_of(scene_.waters, view_.seconds),
               walls = images_of(scene_.walls, view_.seconds);
    for (int y = 0; y < frame_.image.height; ++y)
      draw_flat_row(y, y < horizon_ ? ceilings : floors, y < horizon_ ? ceilings : waters);
    for (int x = 0; x < frame_.image.width; ++x) draw_wall_column(x, walls);
    if (!scene_.actors.empty()) draw_sprites();
    return std::move(frame_);
  }

 private:
  Light light_at(double depth) const {
    const Shades& shades = shades_;
    const std::uint8_t* row = palkiln_colormap_row(shades.table.pixels.data(), shades.count(),
                                                   depth, view_.view_distance);
    return {row, shades.phases == 2 ? shades.count() : 0};
  }

  Vector2 ray_through(int x) const {
    return forward_ + right_ * ((x + 0.5 - frame_.image.width / 2.0) / focal_);
  }

  Tile look_up(std::int64_t x, std::int64_t y) {
    const Tile tile = map_.at(x, y);
    frame_.missing_tiles += tile.kind == Kind::kMissing ? 1 : 0;
    return tile;
  }

  // A row of floor or ceiling is all at one depth. Positions step in 16.16 fixed point.
  void draw_flat_row(int y, const std::vector<palkiln_image>& dry,
                     const std::vector<palkiln_image>& wet) {
    const double depth = 0.5 * focal_ / std::max(std::abs(y + 0.5 - horizon_), 0.01);
    const Light light = light_at(depth);
    const std::span<std::uint8_t> row = frame_.image.row(y);
    if (depth > view_.view_distance) {
      for (int x = 0; x < frame_.image.width; ++x) row[x] = light.on(dry[0].indices[0], x, y);
      return;
    }
    const Vector2 start = (eye_ + ray_through(0) * depth) * 65536;
    const Vector2 step = right_ * (depth / focal_ * 65536);
    std::int64_t u = whole(start.x), v = whole(start.y);
    const std::int64_t du = whole(step.x + 0.5), dv = whole(step.y + 0.5);
    for (int x = 0, width = frame_.image.width; x < width;) {
      const std::int64_t tile_x = u >> 16, tile_y = v >> 16;
      const Tile tile = look_up(tile_x, tile_y);
      const palkiln_image image = pick(tile.kind == Kind::kWater ? wet : dry, tile);
      for (; x < width && u >> 16 == tile_x && v >> 16 == tile_y; ++x, u += du, v += dv)
        row[x] = light.on(texel(image, u & 0xffff, v & 0xffff), x, y);
    }
  }

  // The ray steps to whichever grid line it meets next, until it is in a wall.
  void draw_wall_column(int x, const std::vector<palkiln_image>& walls) {
    const Vector2 ray = ray_through(x);
    const Vector2 between{1 / std::max(std::abs(ray.x), 1e-9), 1 / std::max(std::abs(ray.y), 1e-9)};
    std::int64_t tile_x = whole(eye_.x), tile_y = whole(eye_.y);
    Vector2 next{(ray.x < 0 ? eye_.x - tile_x : tile_x + 1 - eye_.x) * between.x,
                 (ray.y < 0 ? eye_.y - tile_y : tile_y + 1 - eye_.y) * between.y};
    Tile tile;
    bool crossed_x = false;
    double& depth = depths_[x];
    while (tile.kind != Kind::kWall) {
      crossed_x = next.x < next.y;
      depth = std::max(crossed_x ? next.x : next.y, kNearest);
      if (depth > view_.view_distance) return;
      (crossed_x ? next.x : next.y) += crossed_x ? between.x : between.y;
      (crossed_x ? tile_x : tile_y) += (crossed_x ? ray.x : ray.y) < 0 ? -1 : 1;
      tile = look_up(tile_x, tile_y);
    }

    const Vector2 hit = eye_ + ray * depth;
    const int along = whole((crossed_x ? hit.y : hit.x) * 65536) & 0xffff;
    const int u = (crossed_x ? ray.x > 0 : ray.y < 0) ? along : 0xffff - along;  // Never mirrored.
    const Light light = light_at(crossed_x ? depth : depth + view_.view_distance / 10);
    const palkiln_image image = pick(walls, tile);
    const double height = focal_ / depth;
    const double top = horizon_ - height / 2;
    const double scale = 65536 / height;
    for (int y = first_pixel(top, frame_.image.height),
             end = first_pixel(top + height, frame_.image.height);
         y < end; ++y) {
      frame_.image.at(x, y) = light.on(
          texel(image, u, std::min(static_cast<int>((y + 0.5 - top) * scale), 0xffff)), x, y);
    }
  }

  // The first pixel whose middle is past `edge`.
  static int first_pixel(double edge, int count) {
    return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, 1.0 * count));
  }

  struct Billboard {
    double depth;
    Vector2 offset;
    int number;
  };

  void draw_sprites() {
    std::vector<Billboard> boards;
    const double reach = reach_for(view_.view_distance);
    for (std::int64_t y = whole(eye_.y - reach); y <= whole(eye_.y + reach); ++y) {
      for (std::int64_t x = whole(eye_.x - reach); x <= whole(eye_.x + reach); ++x) {
        const int number = map_.at(x, y).sprite;
        const Vector2 offset = Vector2{x + 0.5, y + 0.5} - eye_;
        const double depth = dot(offset, forward_);
        if (number != 0 && depth > 4 * kNearest && depth < view_.view_distance)
          boards.push_back({depth, offset, number});
      }
    }
    std::ranges::stable_sort(boards, std::greater(), &Billboard::depth);
    for (const Billboard& board : boards) draw_sprite(board);
  }

  void draw_sprite(const Billboard& board) {
    const Actor& actor = scene_.actors[(board.number - 1) % scene_.actors.size()];
    const int directions = static_cast<int>(actor.frames.size());
    const double facing = (board.number + 4) * 45.0;
    const double toward_eye = portable::degrees(portable::atan2(-board.offset.y, -board.offset.x));
    const auto& frames = actor.frames[wrap(
        static_cast<int>(std::lround((facing - toward_eye) * directions / 360)), directions)];
    const TexFile& file =
        frames[(whole(view_.seconds * kFramesPerSecond) + board.number) % frames.size()];
    const palkiln_image image = file.image();

    const double zoom = focal_ / board.depth / actor.pixels_per_tile;
    const double left = frame_.image.width / 2.0 +
                        dot(board.offset, right_) * focal_ / board.depth -
                        file.header().origin_x * zoom;
    const double top = horizon_ + 0.5 * focal_ / board.depth - file.header().origin_y * zoom;
    const Light light = light_at(board.depth);
    for (int x = first_pixel(left, frame_.image.width),
             right = first_pixel(left + image.width * zoom, frame_.image.width);
         x < right; ++x) {
      if (depths_[x] < board.depth) continue;
      const int u = std::min(static_cast<int>((x + 0.5 - left) / zoom), image.width - 1);
      for (int y = first_pixel(top, frame_.image.height),
               end = first_pixel(top + image.height * zoom, frame_.image.height);
           y < end; ++y) {
        const int index = palkiln_image_at(
            &image, u, std::min(static_cast<int>((y + 0.5 - top) / zoom), image.height - 1));
        if (index != file.header().transparent) frame_.image.at(x, y) = light.on(index, x, y);
      }
    }
  }

  const Scene& scene_;
  const MapStream& map_;
  const Viewpoint& view_;
  Vector2 eye_, forward_, right_;
  double focal_, horizon_;
  Shades shades_;
  Frame frame_;
  std::vector<double> depths_;  // The depth of the wall in each column of the frame.
};

}  // namespace

Frame render(const Scene& scene, const MapStream& map, const Viewpoint& viewpoint) {
  return Raycaster(scene, map, viewpoint).draw();
}

}  // namespace palkiln
