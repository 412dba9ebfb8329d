#include "palkiln/image/resize.h"

#include <algorithm>
#include <cmath>

#include "palkiln/base/parallel.h"
#include "palkiln/color/linear_tables.h"

namespace palkiln {
namespace {

int rescale(int position, int from, int to) {
  return static_cast<int>(std::floor(1.0 * position * to / from + 0.5));
}

}  // namespace

std::optional<Point> scaled_origin(std::optional<Point> origin, Size from, Size to) {
  if (!origin) return {};
  return Point{rescale(origin->x, from.width, to.width),
               rescale(origin->y, from.height, to.height)};
}

RgbaImage resize(const RgbaImage& image, Size size) {
  RgbaImage result(size);
  result.has_alpha = image.has_alpha;
  result.origin = scaled_origin(image.origin, image.size(), size);
  const auto area = static_cast<double>(image.pixels.size());
  parallel_rows(std::max(size.width, static_cast<int>(area / size.height)), size.height,
                [&](int y) {
                  for (int x = 0; x < size.width; ++x) {
                    double r = 0, g = 0, b = 0, alpha = 0;
                    for_each_covered(y, image.height, size.height, [&](int row, int height) {
                      for_each_covered(x, image.width, size.width, [&](int column, int width) {
                        const Rgba8 pixel = image.at(column, row);
                        const double weight = 1.0 * width * height * pixel.a;
                        r += weight * kLinearOfByte[pixel.r];
                        g += weight * kLinearOfByte[pixel.g];
                        b += weight * kLinearOfByte[pixel.b];
                        alpha += weight;
                      });
                    });
                    if (alpha == 0) continue;
                    result.at(x, y) = {byte_of_linear(r / alpha), byte_of_linear(g / alpha),
                                       byte_of_linear(b / alpha),
                                       static_cast<std::uint8_t>(std::lround(alpha / area))};
                  }
                });
  return result;
}

}  // namespace palkiln
