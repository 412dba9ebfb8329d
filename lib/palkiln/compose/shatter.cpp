// Lengths are in pixels, but speeds are in proportion to the sprite's size, so that a small pot
// breaks as a giant does. The frames are spread over the time that the last chunk takes to come to
// rest.

#include "palkiln/compose/shatter.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "palkiln/base/portable_math.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {
namespace {

struct Place {
  double x = 0, y = 0;
};

// A chunk's middle, and its outline counted from there.
struct Shape {
  Place middle;
  std::vector<Place> outline;
  int area = 0;
  double tilt = 0;  // Of its long axis, in radians.

  explicit Shape(const Surface& texels) {
    double xx = 0, xy = 0, yy = 0;
    for (int y = 0; y < texels.height; ++y) {
      std::optional<std::pair<int, int>> ends;
      for (int x = 0; x < texels.width; ++x) {
        if (texels.at(x, y).ink.color.a == 0) continue;
        ends = {ends ? ends->first : x, x};
        const Place at{x + 0.5, y + 0.5};
        ++area;
        middle = {middle.x + at.x, middle.y + at.y};
        xx += at.x * at.x;
        xy += at.x * at.y;
        yy += at.y * at.y;
      }
      if (ends)
        outline.insert(outline.end(),
                       {{ends->first + 0.5, y + 0.5}, {ends->second + 0.5, y + 0.5}});
    }
    middle = {middle.x / area, middle.y / area};
    for (Place& at : outline) at = {at.x - middle.x, at.y - middle.y};
    tilt = portable::atan2(2 * (xy / area - middle.x * middle.y),
                           (xx - yy) / area - middle.x * middle.x + middle.y * middle.y) /
           2;
  }

  // How far the chunk reaches from its middle when it is rotated: toward the left and top, and
  // toward the right and bottom.
  std::pair<Place, Place> reach(double cos, double sin) const {
    Place low, high;
    for (const Place at : outline) {
      const Place turned{at.x * cos - at.y * sin, at.x * sin + at.y * cos};
      low = {std::min(low.x, turned.x), std::min(low.y, turned.y)};
      high = {std::max(high.x, turned.x), std::max(high.y, turned.y)};
    }
    return {{low.x - 0.5, low.y - 0.5}, {high.x + 0.5, high.y + 0.5}};
  }
};

// The places of a chunk's middle, step by step, until it lies still at the height `rest`.
std::vector<Place> fly(Place at, Place speed, double rest, double height, const Shatter& settings) {
  constexpr double kStep = 1.0 / 120, kBounce = 0.22, kFriction = 0.55;
  constexpr std::size_t kMostSteps = 1200;
  const double gravity = 7 * height * settings.gravity, slowing = 1 - kStep * 1.6 * settings.drag;
  std::vector<Place> path = {at};
  while (path.size() < kMostSteps) {
    speed = {speed.x * slowing, speed.y * slowing + gravity * kStep};
    at = {at.x + speed.x * kStep, at.y + speed.y * kStep};
    const bool lands = at.y >= rest && speed.y > 0;
    path.push_back({at.x, lands ? rest : at.y});
    if (!lands) continue;
    if (speed.y * speed.y < 0.6 * gravity * height) break;
    at.y = rest;
    speed = {speed.x * kFriction, -speed.y * kBounce};
  }
  path.back().y = rest;
  return path;
}

int floor_of(double value) { return static_cast<int>(std::floor(value)); }

}  // namespace

Shattering::Shattering(std::vector<Chunk> chunks, const Shatter& settings, int floor, int frames,
                       Dice dice) {
  const auto area_of = [](const Chunk& chunk) {
    return Rect{chunk.corner.x, chunk.corner.y, chunk.texels.width, chunk.texels.height};
  };
  bounds_ = area_of(chunks[0]);
  for (const Chunk& chunk : chunks) bounds_ = joined(bounds_, area_of(chunk));
  const double height = std::max(bounds_.height, bounds_.width);
  const Place blast{bounds_.x + bounds_.width / 2.0, bounds_.y + 0.6 * bounds_.height};

  // The lowest chunks land first. Chunks that come down on them lie higher and further back.
  std::ranges::stable_sort(chunks, std::greater(),
                           [&](const Chunk& chunk) { return area_of(chunk).bottom(); });
  struct Flight {
    Shape shape;
    std::vector<Place> path;
    double turn = 0;
  };
  std::vector<Flight> flights;
  std::map<int, double> heap;  // Its height at each column.
  std::size_t steps = 1;
  for (const Chunk& chunk : chunks) {
    const Dice roll = dice.with(std::ssize(flights));
    Flight& flight = flights.emplace_back(Flight{Shape(chunk.texels)});
    const Place start{chunk.corner.x + flight.shape.middle.x,
                      chunk.corner.y + flight.shape.middle.y};
    const Place out{(start.x - blast.x) / bounds_.width + 0.22 * roll.with(0).signed_unit(),
                    (start.y - blast.y) / bounds_.height};
    const double push = settings.force * height * (0.7 + 0.6 * roll.with(1).unit());
    const Place speed{2.7 * push * out.x, push * (1.2 * out.y - 1.2)};

    // The chunk spins to a stop with its long side down.
    const double wanted =
        settings.spin * std::numbers::pi * (0.5 + 1.5 * roll.with(2).unit()) * (out.x < 0 ? -1 : 1);
    flight.turn = settings.spin == 0 ? 0
                                     : std::round((wanted + flight.shape.tilt) / std::numbers::pi) *
                                               std::numbers::pi -
                                           flight.shape.tilt;
    const auto [low, high] =
        flight.shape.reach(portable::cos(flight.turn), portable::sin(flight.turn));
    const double lift =
        0.45 * heap[floor_of(fly(start, speed, floor - high.y, height, settings).back().x)];
    flight.path = fly(start, speed, floor - high.y - lift, height, settings);
    const double x = flight.path.back().x;
    for (int column = floor_of(x + 0.6 * low.x); column <= floor_of(x + 0.6 * high.x); ++column)
      heap[column] = std::max(heap[column], lift + high.y - low.y);
    steps = std::max(steps, flight.path.size());
  }

  for (std::size_t i = chunks.size(); i-- > 0;) {
    const auto& [shape, path, turn] = flights[i];
    Piece& piece =
        pieces_.emplace_back(Piece{std::move(chunks[i].texels), shape.middle.x, shape.middle.y});
    for (int frame = 0; frame < frames; ++frame) {
      const std::size_t step =
          std::min(path.size() - 1, frames == 1 ? steps : frame * (steps - 1) / (frames - 1));
      const double left = 1 - static_cast<double>(step) / static_cast<double>(path.size() - 1),
                   angle = turn * (1 - left * std::sqrt(left));
      Pose pose{path[step].x, path[step].y, angle == 0 ? 1 : portable::cos(angle),
                angle == 0 ? 0 : portable::sin(angle)};
      const auto [low, high] = shape.reach(pose.cos, pose.sin);
      if (step > 0) pose.y = std::min(pose.y, floor - high.y);
      const Point corner{floor_of(pose.x + low.x) - 1, floor_of(pose.y + low.y) - 1};
      const int bottom = floor_of(pose.y + high.y) + 2;
      piece.poses.push_back(pose);
      piece.areas.push_back({corner.x, corner.y, floor_of(pose.x + high.x) + 2 - corner.x,
                             (step > 0 ? std::min(bottom, floor) : bottom) - corner.y});
      bounds_ = joined(bounds_, piece.areas.back());
    }
  }
}

// Each pixel copies the one texel under its middle, so a chunk neither smears nor gets holes.
void Shattering::draw(int frame, Surface& target, Point corner) const {
  for (const Piece& piece : pieces_) {
    const Pose pose = piece.poses[frame];
    const Rect area = piece.areas[frame];
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        const double dx = x + 0.5 - pose.x, dy = y + 0.5 - pose.y;
        const int u = floor_of(piece.middle_x + dx * pose.cos + dy * pose.sin),
                  v = floor_of(piece.middle_y - dx * pose.sin + dy * pose.cos);
        if (piece.texels.contains(u, v) && piece.texels.at(u, v).ink.color.a != 0)
          target.at(corner.x + x, corner.y + y) = piece.texels.at(u, v);
      }
    }
  }
}

}  // namespace palkiln
