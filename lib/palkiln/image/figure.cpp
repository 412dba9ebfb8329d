#include "palkiln/image/figure.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "palkiln/base/parallel.h"
#include "palkiln/color/linear_tables.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/spots.h"
#include "palkiln/image/tiling.h"

namespace palkiln {
namespace {

// Half a pixel of the frame, as a depth. A smaller step is a surface's slope, and a larger step is
// one part in front of another.
constexpr int kDepthStep = 8;

// Samples are of one kind if they are of one material, and both glow or both do not.
int kind_of(const PassSample& sample) {
  return sample.lit.a == 0 ? -1 : 2 * sample.material + (sample.glows ? 1 : 0);
}

int unlit_distance(Srgb8 a, Srgb8 b) {
  return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
}

// The renderer traces only a few paths of light for each sample, so a sample is now and then much
// too dark, and seldom too bright. Leaving out the darkest three eighths and the brightest
// sixteenth takes about 40% off the flicker.
Rgba8 steady_mean(std::vector<Rgba8> colors) {
  std::ranges::sort(colors, {},
                    [](Rgba8 c) { return std::tuple(c.r + 2 * c.g + c.b, c.r, c.g, c.a); });
  double r = 0, g = 0, b = 0, weight = 0;
  for (std::size_t i = colors.size() * 3 / 8; i < colors.size() - colors.size() / 16; ++i) {
    const Rgba8 color = colors[i];
    r += color.a * kLinearOfByte[color.r];
    g += color.a * kLinearOfByte[color.g];
    b += color.a * kLinearOfByte[color.b];
    weight += color.a;
  }
  return {byte_of_linear(r / weight), byte_of_linear(g / weight), byte_of_linear(b / weight)};
}

// Along one axis: the middle sample, and the first sample, that lie under the pixel `position`.
int middle_sample(int position, int pixels, int samples) {
  return static_cast<int>((2LL * position + 1) * samples / (2 * pixels));
}
int first_sample(int position, int pixels, int samples) {
  return static_cast<int>((2LL * position * samples + pixels - 1) / (2 * pixels));
}

class Reducer {
 public:
  Reducer(const Passes& passes, Size size)
      : passes_(passes), samples_(passes.samples), size_(size) {}

  // What the pixel shows of the samples of `kind`; by default, of the kind that covers most.
  FigurePixel pixel(Point at, int kind = -1) const {
    const Rect area = samples_under(at);
    std::vector<const PassSample*> seen;
    std::map<int, int> cover;
    int alpha = 0;
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        const PassSample& sample = samples_.at(x, y);
        if (sample.lit.a == 0) continue;
        seen.push_back(&sample);
        cover[kind_of(sample)] += sample.lit.a;
        alpha += sample.lit.a;
      }
    }
    if (seen.empty()) return {};
    if (!cover.contains(kind))
      kind = std::ranges::max_element(cover, {}, [](const auto& row) { return row.second; })->first;
    std::erase_if(seen, [&](const PassSample* sample) { return kind_of(*sample) != kind; });
    FigurePixel result = mean_of(seen);
    const int count = area.width * area.height;
    result.is_unmixed = std::ssize(seen) == count;
    result.lit.a = static_cast<std::uint8_t>((2LL * alpha + count) / (2 * count));
    return result;
  }

  // Makes the pixel that holds `sample` show that sample's material, and be at least as solid as
  // the sample.
  void claim(Raster<FigurePixel>& pixels, Point sample) const {
    const Point at = pixel_under(sample, samples_.size(), size_);
    FigurePixel claimed = pixel(at, kind_of(samples_.at(sample.x, sample.y)));
    claimed.lit.a = std::max(claimed.lit.a, samples_.at(sample.x, sample.y).lit.a);
    claimed.is_detail = true;
    pixels.at(at.x, at.y) = claimed;
  }

  // The samples in the middle of thin parts that run more down than across, one in each row of
  // pixels. With `is_across`, those of parts that run more across, one in each column.
  std::vector<Point> thin_parts(bool is_across) const {
    const auto turned = [&](auto a, auto b) {
      return is_across ? std::pair(b, a) : std::pair(a, b);
    };
    const auto [width, height] = turned(samples_.width, samples_.height);
    const auto [columns, rows] = turned(size_.width, size_.height);
    const OrientedSamples oriented{samples_, is_across, 1.0 * width / columns,
                                   std::max(1, height / rows / 2)};
    std::vector<Point> middles;
    for (int row = 0; row < rows; ++row) {
      const int v = middle_sample(row, rows, height);
      for (int u = 0, length = 0; u < width; u += length) {
        length = oriented.run(u, v, 1, 0);
        const auto [x, y] = turned(u + (length - 1) / 2, v);
        if (oriented.is_thin_part(u, length, v)) middles.push_back({x, y});
      }
    }
    return middles;
  }

  Rect samples_under(Point at) const {
    const auto span = [](int position, int pixels, int samples) {
      const int first = first_sample(position, pixels, samples),
                end = first_sample(position + 1, pixels, samples);
      return first < end ? std::pair(first, end - first)
                         : std::pair(middle_sample(position, pixels, samples), 1);
    };
    const auto [x, width] = span(at.x, size_.width, samples_.width);
    const auto [y, height] = span(at.y, size_.height, samples_.height);
    return {x, y, width, height};
  }

 private:
  // The samples by `u`, which crosses a thin part, and `v`, which runs along it.
  struct OrientedSamples {
    const Raster<PassSample>& samples;
    bool is_across;
    double pixel;  // The length of a pixel along u, in samples.
    int half;      // Half the length of a pixel along v.

    PassSample at(int u, int v) const {
      if (is_across) std::swap(u, v);
      return samples.contains(u, v) ? samples.at(u, v) : PassSample{};
    }

    // How many samples of one surface there are from (u, v) on, in the direction (du, dv). It stops
    // counting at `most`.
    int run(int u, int v, int du, int dv, int most = 1 << 20) const {
      int length = 1;
      for (PassSample last = at(u, v); length < most; ++length) {
        const PassSample next = at(u += du, v += dv);
        if (last.lit.a == 0 || kind_of(next) != kind_of(last) ||
            std::abs(next.depth - last.depth) > 4 * kDepthStep)
          break;
        last = next;
      }
      return length;
    }
    int extent(int u, int v, int du, int dv) const {
      const int most = static_cast<int>(2 * pixel) + 1;
      return run(u, v, du, dv, most) + run(u, v, -du, -dv, most) - 1;
    }

    bool is_thin_part(int first, int length, int v) const {
      const int u = first + (length - 1) / 2;
      const PassSample own = at(u, v), left = at(first - 1, v), right = at(first + length, v);
      if (own.lit.a == 0 || length >= pixel || extent(u, v, 0, 1) < length) return false;
      // A thin part stands in front of what is on both sides, or lies on one material as a strap
      // does. Anything else is a glimpse of something that is mostly hidden.
      const auto is_behind = [&](const PassSample& side, int by) {
        return side.lit.a == 0 || side.depth >= own.depth + by;
      };
      const int least = kind_of(left) == kind_of(right) ? -kDepthStep / 2 : kDepthStep;
      if (!is_behind(left, least) || !is_behind(right, least)) return false;
      // A thin part goes on along v, unlike a speck, and is not the tip of something thick.
      bool goes_on = false;
      for (const int way : {-1, 1}) {
        if (kind_of(at(u, v + way * half)) == kind_of(own) &&
            extent(u, v + way * half, 1, 0) >= 1.5 * pixel)
          return false;
        for (int du = -2 * half; du <= 2 * half; ++du)
          goes_on = goes_on || kind_of(at(u + du, v + 2 * way * half)) == kind_of(own);
      }
      return goes_on;
    }
  };

  // A mean of red and blue paint would be a purple that the model lacks. So the unlit colour is
  // that of the sample nearest to the mean, and only samples like that one give the light.
  FigurePixel mean_of(const std::vector<const PassSample*>& seen) const {
    constexpr int kSamePaint = 48;
    std::array<std::int64_t, 3> sum{};
    for (const PassSample* sample : seen)
      sum = {sum[0] + sample->unlit.r, sum[1] + sample->unlit.g, sum[2] + sample->unlit.b};
    const auto mean = [&](int channel) {
      return static_cast<std::uint8_t>(sum[channel] / std::ssize(seen));
    };
    const PassSample& usual = **std::ranges::min_element(seen, {}, [&](const PassSample* sample) {
      return unlit_distance(sample->unlit, {mean(0), mean(1), mean(2)});
    });
    std::vector<Rgba8> lights;
    std::uint16_t nearest = usual.depth, farthest = usual.depth;
    for (const PassSample* sample : seen) {
      nearest = std::min(nearest, sample->depth);
      farthest = std::max(farthest, sample->depth);
      if (unlit_distance(sample->unlit, usual.unlit) <= kSamePaint) lights.push_back(sample->lit);
    }
    const auto in_own_pixels = [&](std::int64_t depth) {
      return static_cast<std::uint16_t>(
          std::min<std::int64_t>(depth * size_.width * passes_.fineness / samples_.width, 0xffff));
    };
    return {steady_mean(std::move(lights)), usual.unlit, usual.material, in_own_pixels(nearest),
            in_own_pixels(farthest),        usual.glows};
  }

  const Passes& passes_;
  const Raster<PassSample>& samples_;
  Size size_;
};

// Joins the pieces of `pixels` that are one piece in the samples, through the best covered pixels
// between them. All pieces spread at once, and where two meet, the paths that led there become
// solid.
void join_pieces(const Reducer& reducer, const Raster<PassSample>& samples, int threshold,
                 Raster<FigurePixel>& pixels) {
  const auto is_solid = [&](int x, int y) -> std::uint8_t {
    return pixels.at(x, y).lit.a >= threshold;
  };
  Raster<int> pieces = label_pieces(generate(pixels.size(), is_solid));
  std::vector<int> joined_to(std::ranges::max(pieces.pixels) + 1);
  if (joined_to.size() <= 2) return;
  std::iota(joined_to.begin(), joined_to.end(), 0);
  const auto root_of = [&](int piece) {
    while (joined_to[piece] != piece) piece = joined_to[piece] = joined_to[joined_to[piece]];
    return piece;
  };

  const Raster<int> fine = label_pieces(generate(samples.size(), [&](int x, int y) -> std::uint8_t {
    return samples.at(x, y).lit.a >= threshold;
  }));
  const Raster<int> part = generate(pixels.size(), [&](int x, int y) {
    const std::vector<int> labels = crop(fine, reducer.samples_under({x, y})).pixels;
    return std::ranges::max(
        labels, {}, [&](int label) { return label == 0 ? 0 : std::ranges::count(labels, label); });
  });
  Raster<Point> came_from(pixels.size());
  std::set<std::tuple<int, Point, Point>> steps;  // A cost, a pixel, and the pixel before it.
  const auto spread = [&](Point from, int cost) {
    for_each_near(pixels.size(), from, false, [&](Point to, Point /*offset*/) {
      if (part.at(to.x, to.y) != 0 && part.at(to.x, to.y) == part.at(from.x, from.y) &&
          pieces.at(to.x, to.y) != pieces.at(from.x, from.y))
        steps.insert(
            {cost + (is_solid(to.x, to.y) ? 0 : 2 * threshold - pixels.at(to.x, to.y).lit.a), to,
             from});
    });
  };
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      if (is_solid(x, y)) spread({x, y}, 0);
    }
  }
  while (!steps.empty()) {
    const auto [cost, to, from] = steps.extract(steps.begin()).value();
    int& piece = pieces.at(to.x, to.y);
    if (piece == 0) {
      piece = pieces.at(from.x, from.y);
      came_from.at(to.x, to.y) = from;
      spread(to, cost);
    } else if (root_of(piece) != root_of(pieces.at(from.x, from.y))) {
      joined_to[root_of(piece)] = root_of(pieces.at(from.x, from.y));
      for (Point at : {to, from}) {
        for (; !is_solid(at.x, at.y); at = came_from.at(at.x, at.y)) {
          pixels.at(at.x, at.y).lit.a = 255;
          pixels.at(at.x, at.y).is_detail = true;
        }
      }
    }
  }
}

}  // namespace

Figure reduce_passes(const Passes& passes, Size size, int alpha_threshold) {
  const Raster<PassSample>& samples = passes.samples;
  const Reducer reducer(passes, size);
  Figure figure{passes.materials, Raster<FigurePixel>(size)};
  parallel_rows(static_cast<int>(std::max(samples.pixels.size(), size.area()) / size.height),
                size.height, [&](int y) {
                  for (int x = 0; x < size.width; ++x)
                    figure.pixels.at(x, y) = reducer.pixel({x, y});
                });
  for (const bool is_across : {true, false}) {
    for (const Point middle : reducer.thin_parts(is_across)) reducer.claim(figure.pixels, middle);
  }
  const auto glows = [&](int x, int y) -> std::uint8_t {
    return samples.at(x, y).glows && samples.at(x, y).lit.a >= alpha_threshold;
  };
  for (const Spot& spot : find_spots(generate(samples.size(), glows), size))
    reducer.claim(figure.pixels, spot.source);
  join_pieces(reducer, samples, std::max(alpha_threshold, 1), figure.pixels);
  return figure;
}

}  // namespace palkiln
