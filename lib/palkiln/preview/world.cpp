#include "palkiln/preview/world.h"

#include <array>
#include <cmath>
#include <string_view>

namespace palkiln {
namespace {

// The camera starts at "@", facing right. Digits are walls, "~" water and "s" a sprite.
constexpr auto kHall = std::to_array<std::string_view>({
    "     1111  22    ",
    "000 ............ ",
    "..00..1...s.....2",
    "@.......~~~.....2",
    "..s...~~~...1....",
    "....2..~.........",
    "     22  000  11 ",
});
constexpr int kHallMiddle = 3;

// SplitMix64's finaliser: each bit of the result depends on every bit of `z`.
std::uint64_t scramble(std::uint64_t z) {
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

// Where a tile lies along one axis of a lattice.
struct LatticePosition {
  LatticePosition(std::int64_t tile, int spacing) {
    const std::int64_t within = (tile % spacing + spacing) % spacing;
    cell = static_cast<std::uint64_t>((tile - within) / spacing);
    offset = (static_cast<float>(within) + 0.5F) / static_cast<float>(spacing);
    eased = offset * offset * offset * (offset * (offset * 6 - 15) + 10);
  }

  std::uint64_t cell;
  float offset, eased;  // From 0 to 1 across the cell.
};

// Gradient noise on a lattice with a corner every `spacing` tiles. A hash of each corner gives it a
// slope, and also a value, without which the noise would be 0 at every corner and show the lattice.
// Only offsets within a cell become floats, so the map is as fine far away as near 0,0.
float gradient_noise(std::uint64_t seed, std::int64_t x, std::int64_t y, int spacing) {
  const LatticePosition u(x, spacing), v(y, spacing);
  const auto from_corner = [&](int dx, int dy) {
    const std::uint64_t hash =
        scramble(seed + (u.cell + dx) * 0x9e3779b97f4a7c15 + (v.cell + dy) * 0xd6e8feb86659fd93);
    const auto signed_unit = [hash](int shift) {
      return static_cast<float>(static_cast<std::int16_t>(hash >> shift)) / 32768;
    };
    return signed_unit(0) / 2 + signed_unit(16) * (u.offset - dx) +
           signed_unit(32) * (v.offset - dy);
  };
  const auto between = [](float from, float to, float share) { return from + (to - from) * share; };
  return between(between(from_corner(0, 0), from_corner(1, 0), u.eased),
                 between(from_corner(0, 1), from_corner(1, 1), u.eased), v.eased);
}

// Two octaves of noise, mostly within -0.7 to 0.7. Each `layer` is independent of the others.
float field(int seed, int layer, std::int64_t x, std::int64_t y, int large, int small) {
  const auto key = static_cast<std::uint64_t>(seed) * 4 + 2 * static_cast<std::uint64_t>(layer);
  return gradient_noise(scramble(key + 1), x, y, large) +
         0.5F * gradient_noise(scramble(key + 2), x, y, small);
}

}  // namespace

Tile tile_at(int seed, std::int64_t x, std::int64_t y) {
  // Noise is rarely extreme. Wrapping it round makes every material as likely as any other.
  const auto material =
      static_cast<std::uint8_t>(static_cast<int>((field(seed, 1, x, y, 29, 13) + 2) * 400));
  const bool is_in_hall =
      x >= 0 && x < std::ssize(kHall[0]) && y >= -kHallMiddle && y <= kHallMiddle;
  const char fixed = is_in_hall ? kHall[y + kHallMiddle][x] : ' ';
  if (fixed >= '0' && fixed <= '2')
    return {Tile::Kind::kWall, static_cast<std::uint8_t>((fixed - '0') * 100)};
  if (fixed != ' ')
    return {fixed == '~' ? Tile::Kind::kWater : Tile::Kind::kGround, 0,
            static_cast<std::uint8_t>(fixed == 's' ? x - 1 : 0)};

  const float height = field(seed, 0, x, y, 7, 3);
  if (height > 0.2F) return {Tile::Kind::kWall, material};
  if (height < -0.35F) return {Tile::Kind::kWater};
  const std::uint64_t hash = ((x * 0x9e3779b97f4a7c15 ^ y) + seed) * 0xd6e8feb86659fd93 >> 40;
  return {Tile::Kind::kGround, material,
          static_cast<std::uint8_t>(hash % 61 == 0 ? hash >> 12 : 0)};
}

Vector2 walk_to(int seed, Vector2 position, Vector2 way) {
  constexpr double kRadius = 0.2;
  const auto is_wall = [&](Vector2 at) {
    return tile_at(seed, whole(at.x), whole(at.y)).kind == Tile::Kind::kWall;
  };
  for (const Vector2 step : {Vector2{way.x, 0}, Vector2{0, way.y}}) {
    const double length = std::abs(step.x + step.y);
    if (length > 0 && (is_wall(position) || !is_wall(position + step * (1 + kRadius / length))))
      position = position + step;
  }
  return position;
}

}  // namespace palkiln
