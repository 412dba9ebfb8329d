#include "palkiln/image/crisp.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <vector>

#include "palkiln/base/parallel.h"
#include "palkiln/color/metric_space.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/resize.h"

namespace palkiln {
namespace {

// A pixel in tuned Oklab, small enough to keep for a whole picture. White has a lightness of 200.
struct CompactOklab {
  std::uint8_t l = 0;
  std::int8_t a = 0, b = 0;
  bool is_hole = true;
};

// Colours that are closer than this count as one where lines are sought.
constexpr int kLineContrast = 16;

// A line is kept if a new pixel is at most this many times as wide as the line.
constexpr int kThinnestLine = 8;

Raster<CompactOklab> oklabs_of(const RgbaImage& image, int alpha_threshold) {
  Raster<CompactOklab> oklabs(image.size());
  parallel_rows(image.width, image.height, [&](int y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgba8 pixel = image.at(x, y);
      if (pixel.a < alpha_threshold) continue;
      if (x > 0 && pixel == image.at(x - 1, y)) {
        oklabs.at(x, y) = oklabs.at(x - 1, y);
        continue;
      }
      const MetricPoint point = locate(Metric::kOklabTuned, pixel.rgb());
      oklabs.at(x, y) = {static_cast<std::uint8_t>(point.x * 200),
                         static_cast<std::int8_t>(point.y * 200),
                         static_cast<std::int8_t>(point.z * 200), false};
    }
  });
  return oklabs;
}

// The dot product of `p` - `from` and `q` - `from`.
int dot_from(CompactOklab from, CompactOklab p, CompactOklab q) {
  return (p.l - from.l) * (q.l - from.l) + (p.a - from.a) * (q.a - from.a) +
         (p.b - from.b) * (q.b - from.b);
}

int squared_gap(CompactOklab p, CompactOklab q) { return dot_from(p, q, q); }

bool are_alike(CompactOklab p, CompactOklab q) {
  if (p.is_hole || q.is_hole) return p.is_hole == q.is_hole;
  return squared_gap(p, q) < kLineContrast * kLineContrast;
}

// How much a source pixel counts as the middle of a line. An outline goes before other lines.
enum LineWeight : std::uint8_t { kNoLine, kInnerLine, kOutline };

// Finds where lines cross the rows of a picture.
class LineFinder {
 public:
  // The rows are to shrink to `new_width`.
  LineFinder(const Raster<CompactOklab>& oklabs, int new_width)
      : oklabs_(oklabs),
        new_width_(new_width),
        room_((3 * oklabs.width + 2 * new_width - 1) / (2 * new_width)),
        is_sprite_(std::ranges::any_of(oklabs.pixels, &CompactOklab::is_hole)) {}

  // Marks the middle of each crossing.
  Raster<std::uint8_t> find() const {
    Raster<std::uint8_t> marks(oklabs_.size());
    parallel_rows(oklabs_.width, oklabs_.height, [&](int y) {
      for (int begin = 0, end = 0; begin < oklabs_.width; begin = end) {
        while (end < oklabs_.width && are_alike(oklabs_.at(begin, y), oklabs_.at(end, y))) ++end;
        marks.at((begin + end) / 2, y) = weigh(begin, end, y);
      }
    });
    return marks;
  }

 private:
  // Tells whether the run of like pixels from `begin` to `end` in row `y` is the crossing of a
  // line.
  LineWeight weigh(int begin, int end, int y) const {
    const CompactOklab line = oklabs_.at((begin + end) / 2, y);
    // In these units, a new pixel is `oklabs_.width` wide.
    const int width = (end - begin) * new_width_;
    if (line.is_hole || width >= oklabs_.width || width * kThinnestLine < oklabs_.width)
      return kNoLine;

    const CompactOklab left = begin > 0 ? oklabs_.at(begin - 1, y) : CompactOklab{};
    const CompactOklab right = end < oklabs_.width ? oklabs_.at(end, y) : CompactOklab{};
    if (are_alike(line, left) || are_alike(line, right)) return kNoLine;
    // A colour that lies between the colours on its two sides is a soft edge, and no line.
    const bool is_outline = left.is_hole || right.is_hole;
    if (!is_outline && dot_from(line, left, right) <= 0) return kNoLine;
    // A line goes on above and below, unlike a dot.
    for (const int row : {y - 1, y + 1}) {
      if (row >= 0 && row < oklabs_.height && !occurs(line, begin - 1, end + 1, row))
        return kNoLine;
    }
    // A run whose colour comes again close by on both sides is part of a texture. To keep all such
    // lines would flood the texture with their colour.
    if (!is_room(line, begin - room_, y) && !is_room(line, end, y)) return kNoLine;
    return is_outline ? kOutline : kInnerLine;
  }

  // True if no colour like `oklab` is among the `room_` pixels that start at `begin`.
  bool is_room(CompactOklab oklab, int begin, int y) const {
    const bool is_inside = begin >= 0 && begin + room_ <= oklabs_.width;
    return (is_inside || is_sprite_) && !occurs(oklab, begin, begin + room_, y);
  }

  bool occurs(CompactOklab oklab, int begin, int end, int y) const {
    for (int x = std::max(begin, 0); x < std::min(end, oklabs_.width); ++x) {
      if (are_alike(oklab, oklabs_.at(x, y))) return true;
    }
    return false;
  }

  const Raster<CompactOklab>& oklabs_;
  int new_width_;
  int room_;        // One and a half new pixels, in old ones.
  bool is_sprite_;  // A picture with holes has room beyond its edges too.
};

// A source pixel's claim to a new pixel.
struct Vote {
  CompactOklab oklab;
  std::uint32_t identity = 0;  // Its colour and its index.
  std::uint32_t offset = 0;
  std::int64_t weight = 0;
};

std::int64_t weight_of(std::span<const Vote> votes) {
  std::int64_t sum = 0;
  for (const Vote& vote : votes) sum += vote.weight;
  return sum;
}

CompactOklab mean_of(std::span<const Vote> votes) {
  std::int64_t l = 0, a = 0, b = 0;
  for (const Vote& vote : votes) {
    l += vote.weight * vote.oklab.l;
    a += vote.weight * vote.oklab.a;
    b += vote.weight * vote.oklab.b;
  }
  const std::int64_t sum = weight_of(votes);
  return {static_cast<std::uint8_t>(l / sum), static_cast<std::int8_t>(a / sum),
          static_cast<std::int8_t>(b / sum), false};
}

// Splits the votes between their two most unlike colours, and returns the heavier part.
std::span<Vote> larger_cluster(std::span<Vote> votes) {
  const auto farthest_from = [&](CompactOklab oklab) {
    return std::ranges::max(votes, {}, [&](const Vote& v) { return squared_gap(oklab, v.oklab); })
        .oklab;
  };
  CompactOklab dark = farthest_from(mean_of(votes)), light = farthest_from(dark);
  if (std::tie(light.l, light.a, light.b) < std::tie(dark.l, dark.a, dark.b))
    std::swap(dark, light);
  const auto first_light = std::partition(votes.begin(), votes.end(), [&](const Vote& vote) {
    return squared_gap(dark, vote.oklab) <= squared_gap(light, vote.oklab);
  });
  const std::span<Vote> darks(votes.begin(), first_light), lights(first_light, votes.end());
  return weight_of(darks) >= weight_of(lights) ? darks : lights;
}

// Returns the offset of the pixel that stands for `votes`, which are solid and not empty.
std::uint32_t elect(std::vector<Vote>& votes) {
  // Merge the votes that are for the same colour.
  std::ranges::sort(votes, {}, [](const Vote& v) { return std::pair(v.identity, v.offset); });
  std::size_t last = 0;
  for (std::size_t i = 1; i < votes.size(); ++i) {
    if (votes[i].identity == votes[last].identity) {
      votes[last].weight += votes[i].weight;
    } else {
      votes[++last] = votes[i];
    }
  }
  votes.resize(last + 1);

  const auto heaviest = [](std::span<const Vote> some) {
    return std::ranges::min(
        some, {}, [](const Vote& v) { return std::tuple(-v.weight, v.oklab.l, v.identity); });
  };
  if (const Vote top = heaviest(votes); 2 * top.weight > weight_of(votes)) return top.offset;
  const std::span<const Vote> cluster = larger_cluster(votes);
  if (const Vote top = heaviest(cluster); 2 * top.weight >= weight_of(cluster)) return top.offset;

  // No colour stands out, as is usual in a render, so the most typical colour is taken.
  const CompactOklab mean = mean_of(cluster);
  const auto oddness = [&](const Vote& v) {
    return std::tuple(squared_gap(mean, v.oklab), -v.weight, v.identity);
  };
  return std::ranges::min(cluster, {}, oddness).offset;
}

// On a line of `to` pixels, the pixel that holds the middle of pixel `position` of a line of `from`
// pixels.
int pixel_under(int position, int from, int to) { return (2 * position + 1) * to / (2 * from); }

template <class Pixel>
Raster<Pixel> gather(const Raster<Pixel>& source, const Picks& picks) {
  return generate(picks.size(), [&](int x, int y) { return source.pixels[picks.at(x, y)]; });
}

}  // namespace

Picks pick_crisply(const RgbaImage& image, Size size, int alpha_threshold,
                   const Raster<std::uint8_t>& indices) {
  const auto offset_of = [&](int column, int row) -> std::uint32_t {
    return row * image.width + column;
  };
  // Taking the pixel under the middle settles every tie the same way, so strokes stay even.
  if (size.width >= image.width && size.height >= image.height) {
    return generate(size, [&](int x, int y) {
      return offset_of(pixel_under(x, size.width, image.width),
                       pixel_under(y, size.height, image.height));
    });
  }

  const Raster<CompactOklab> oklabs = oklabs_of(image, alpha_threshold);
  const Raster<std::uint8_t> upright = LineFinder(oklabs, size.width).find();
  const Raster<std::uint8_t> level = transpose(LineFinder(transpose(oklabs), size.height).find());
  const std::int64_t area = std::ssize(image.pixels);  // The weight of a whole new pixel.

  Picks picks(size);
  parallel_rows(std::max<int>(size.width, area / size.height), size.height, [&](int y) {
    std::vector<Vote> solid, lines;
    for (int x = 0; x < size.width; ++x) {
      solid.clear();
      lines.clear();
      std::uint32_t hole = 0;
      // The share of the new pixel's height, and of its width, along which lines run through it.
      std::int64_t upright_length = 0, level_length = 0;
      for_each_covered(y, image.height, size.height, [&](int row, std::int64_t height) {
        for_each_covered(x, image.width, size.width, [&](int column, std::int64_t width) {
          const std::uint32_t offset = offset_of(column, row);
          if (oklabs.pixels[offset].is_hole) {
            hole = offset;
            return;
          }
          const Rgba8 color = image.pixels[offset];
          const std::uint32_t index = indices.empty() ? 0 : indices.pixels[offset];
          Vote vote{oklabs.pixels[offset], index << 24 | color.r << 16 | color.g << 8 | color.b,
                    offset, width * height};
          solid.push_back(vote);

          const auto add_line = [&](int line_weight, std::int64_t length, std::int64_t& total) {
            vote.weight = length * line_weight;
            lines.push_back(vote);
            total += length;
          };
          if (upright.pixels[offset] != kNoLine &&
              pixel_under(column, image.width, size.width) == x)
            add_line(upright.pixels[offset], height * image.width, upright_length);
          if (level.pixels[offset] != kNoLine && pixel_under(row, image.height, size.height) == y)
            add_line(level.pixels[offset], width * image.height, level_length);
        });
      });
      if (2 * std::max(upright_length, level_length) >= area) {
        picks.at(x, y) = elect(lines);
      } else {
        picks.at(x, y) = 2 * weight_of(solid) >= area ? elect(solid) : hole;
      }
    }
  });
  return picks;
}

RgbaImage picked(const RgbaImage& image, const Picks& picks) {
  RgbaImage result(gather(image, picks));
  result.has_alpha = image.has_alpha;
  result.origin = scaled_origin(image.origin, image.size(), picks.size());
  return result;
}

IndexedImage picked(const IndexedImage& image, const Picks& picks) {
  IndexedImage result(gather(image, picks));
  result.transparent = image.transparent;
  if (!image.holes.empty()) result.holes = gather(image.holes, picks);
  result.origin = scaled_origin(image.origin, image.size(), picks.size());
  return result;
}

}  // namespace palkiln
