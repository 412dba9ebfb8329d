#include "palkiln/compose/noise.h"

#include <cmath>

#include "palkiln/base/portable_math.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/tiling.h"

namespace palkiln {
namespace {

// Rounds to a whole number of cells, so that the noise tiles.
Size cells_across(Size size, Size scale) {
  const auto count = [](int side, int step) { return std::max(1, (side + step / 2) / step); };
  return {count(size.width, scale.width), count(size.height, scale.height)};
}

// A raster of `make(dice)` for each cell, with a border of `reach` more cells that repeat the
// opposite side. A cell affects the pixels up to `reach` cells from its corner.
template <class Make>
auto roll_cells(Size cells, int reach, int octave, const Field& field, Make make) {
  return generate({cells.width + 2 * reach, cells.height + 2 * reach}, [&](int x, int y) {
    const Point cell{wrap(x - reach, cells.width), wrap(y - reach, cells.height)};
    const auto span = [&](int at, int count, int side) {
      // A corner's weight falls to 0 at the far side of its cells, so only the nearer half counts
      // as touching a seam.
      const int from = (2 * at - 2 * reach + 1) * side / (2 * count);
      return std::pair(from, (2 * at + 4 * reach - 3) * side / (2 * count) + 1 - from);
    };
    const auto [left, width] = span(cell.x, cells.width, field.size.width);
    const auto [top, height] = span(cell.y, cells.height, field.size.height);
    return make(field.dice_for({left, top, width, height}).with(octave).at(cell));
  });
}

// Animates random numbers. Each is a mix of two rolls, by the cosine and the sine of the turn, so
// that the numbers keep their spread.
class Swing {
 public:
  explicit Swing(double turns)
      : own_(turns == 0 ? 1 : portable::cos(2 * std::numbers::pi * turns)),
        other_(turns == 0 ? 0 : portable::sin(2 * std::numbers::pi * turns)) {}

  double roll(Dice dice) const {
    return other_ == 0 ? own_ * dice.signed_unit()
                       : own_ * dice.signed_unit() + other_ * dice.with(0).signed_unit();
  }

 private:
  double own_, other_;
};

// Where a row or column of pixels lies among the cells.
struct Between {
  int cell;
  float offset, eased;
};

std::vector<Between> locate(int side, int cells) {
  std::vector<Between> positions;
  for (int at = 0; at < side; ++at) {
    const float offset = static_cast<float>(at * cells % side) / static_cast<float>(side);
    positions.push_back({at * cells / side, offset, offset * offset * (3 - 2 * offset)});
  }
  return positions;
}

// Each corner has a value and a slope. Values alone would look square, and slopes alone would leave
// nothing where a cell is one pixel.
void add_octave(Raster<float>& sum, Size cells, int octave, float weight, const Field& field,
                Swing swing) {
  struct Corner {
    float value, slope_x, slope_y;
  };
  const auto corners = roll_cells(cells, 1, octave, field, [&](Dice dice) {
    const auto roll = [&](int key) { return static_cast<float>(swing.roll(dice.with(key))); };
    return Corner{roll(0), 2 * roll(1), 2 * roll(2)};
  });
  const auto columns = locate(sum.width, cells.width), rows = locate(sum.height, cells.height);
  for (int y = 0; y < sum.height; ++y) {
    for (int x = 0; x < sum.width; ++x) {
      const Between u = columns[x], v = rows[y];
      const auto from = [&](int dx, int dy) {
        const Corner& corner = corners.at(u.cell + 1 + dx, v.cell + 1 + dy);
        return corner.value + corner.slope_x * (u.offset - dx) + corner.slope_y * (v.offset - dy);
      };
      const float upper = from(0, 0) + (from(1, 0) - from(0, 0)) * u.eased;
      const float lower = from(0, 1) + (from(1, 1) - from(0, 1)) * u.eased;
      sum.at(x, y) += weight * (upper + (lower - upper) * v.eased);
    }
  }
}

Raster<float> fractal_noise(Size cells, int octaves, const Field& field, Swing swing) {
  constexpr float kFalloff = 0.65F, kSpread = 0.36F;
  Raster<float> sum(field.size);
  float weight = 1, power = 0;
  for (int octave = 0; octave < octaves; ++octave, weight *= kFalloff) {
    add_octave(sum, cells, octave, weight, field, swing);
    power += weight * weight;
    cells = {std::min(2 * cells.width, sum.width), std::min(2 * cells.height, sum.height)};
  }
  const float gain = kSpread / std::sqrt(power);
  for (float& value : sum.pixels) value = std::clamp(0.5F + gain * value, 0.0F, 1.0F);
  return sum;
}

// Worley's noise: each cell has a point, and a pixel is shaded by how far the nearest two are.
Raster<float> cellular_noise(Size cells, bool shows_borders, const Field& field, Swing swing) {
  const auto points = roll_cells(cells, 2, 0, field, [&](Dice dice) {
    const auto roll = [&](int key) {
      return static_cast<float>(std::clamp((swing.roll(dice.with(key)) + 1) / 2, 0.0, 1.0));
    };
    return std::pair(roll(0), roll(1));
  });
  const auto columns = locate(field.size.width, cells.width);
  const auto rows = locate(field.size.height, cells.height);
  return generate(field.size, [&](int x, int y) {
    float nearest = 9, second = 9;
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const auto [px, py] = points.at(columns[x].cell + 2 + dx, rows[y].cell + 2 + dy);
        const float across = px + dx - columns[x].offset, down = py + dy - rows[y].offset;
        const float square = across * across + down * down;
        second = std::min(second, std::max(nearest, square));
        nearest = std::min(nearest, square);
      }
    }
    const float value =
        shows_borders ? std::sqrt(second) - std::sqrt(nearest) : 1 - std::sqrt(nearest);
    return std::clamp(value, 0.0F, 1.0F);
  });
}

}  // namespace

Raster<float> make_noise(NoiseKind kind, Size scale, int octaves, const Field& field,
                         double turns) {
  const Size cells = cells_across(field.size, scale);
  return kind == NoiseKind::kFractal
             ? fractal_noise(cells, octaves, field, Swing(turns))
             : cellular_noise(cells, kind == NoiseKind::kCracks, field, Swing(turns));
}

}  // namespace palkiln
