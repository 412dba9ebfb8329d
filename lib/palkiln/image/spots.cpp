#include "palkiln/image/spots.h"

#include <algorithm>
#include <tuple>

#include "palkiln/image/tiling.h"

namespace palkiln {

Raster<int> label_pieces(const Raster<std::uint8_t>& mask) {
  Raster<int> labels(mask.size());
  std::vector<Point> open;
  int count = 0;
  const auto enter = [&](Point at, Point /*offset*/) {
    if (mask.at(at.x, at.y) == 0 || labels.at(at.x, at.y) != 0) return;
    labels.at(at.x, at.y) = count;
    open.push_back(at);
  };
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y) == 0 || labels.at(x, y) != 0) continue;
      ++count;
      for (enter({x, y}, {}); !open.empty();) {
        const Point next = open.back();
        open.pop_back();
        for_each_near(mask.size(), next, false, enter);
      }
    }
  }
  return labels;
}

std::vector<Spot> find_spots(const Raster<std::uint8_t>& glow, Size size) {
  const Raster<int> labels = label_pieces(glow);
  std::vector<std::tuple<int, Point, Point>> points;  // A label, a scaled pixel and a source pixel.
  for (int y = 0; y < glow.height; ++y) {
    for (int x = 0; x < glow.width; ++x) {
      if (labels.at(x, y) != 0)
        points.emplace_back(labels.at(x, y), pixel_under({x, y}, glow.size(), size), Point{x, y});
    }
  }
  std::ranges::sort(points);
  std::vector<Spot> spots;
  std::size_t most = 0;
  for (std::size_t first = 0, end = 0; first < points.size(); first = end) {
    const auto& [label, pixel, source] = points[first];
    while (end < points.size() && std::get<0>(points[end]) == label &&
           std::get<1>(points[end]) == pixel)
      ++end;
    if (label > std::ssize(spots)) {
      spots.emplace_back();
      most = 0;
    }
    if (end - first > most) spots.back() = {pixel, std::get<2>(points[(first + end) / 2])};
    most = std::max(most, end - first);
  }
  return spots;
}

}  // namespace palkiln
