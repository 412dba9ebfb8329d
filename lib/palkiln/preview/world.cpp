#include "palkiln/preview/world.h"

#include <array>
#include <string_view>

// Under names of our own, since a game that links us may well have stb_perlin too.
#define stb_perlin_noise3 palkiln_perlin_noise3
#define stb_perlin_noise3_seed palkiln_perlin_noise3_seed
#define stb_perlin_noise3_internal palkiln_perlin_noise3_internal
#define stb_perlin_noise3_wrap_nonpow2 palkiln_perlin_noise3_wrap_nonpow2
#define stb_perlin_ridge_noise3 palkiln_perlin_ridge_noise3
#define stb_perlin_fbm_noise3 palkiln_perlin_fbm_noise3
#define stb_perlin_turbulence_noise3 palkiln_perlin_turbulence_noise3
#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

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

// About -0.7 to 0.7. Perlin's lattice repeats after 256 cells, so coordinates are reduced exactly
// before they become floats; the sum of two sizes does not repeat within any walk.
float field(int seed, int layer, std::int64_t x, std::int64_t y, int large, int small) {
  const auto octave = [&](int size, int z) {
    const auto reduced = [&](std::int64_t v) {
      return (static_cast<float>(v % (256 * size)) + 0.37F) / size;
    };
    return stb_perlin_noise3_seed(reduced(x), reduced(y),
                                  (seed >> 8 & 255) + 0.5F + z + 7 * (seed >> 16), 0, 0, 0,
                                  seed & 255);
  };
  return octave(large, 40 * layer) + 0.5F * octave(small, 40 * layer + 20);
}

}  // namespace

Tile tile_at(int seed, std::int64_t x, std::int64_t y) {
  using Kind = Tile::Kind;
  // Noise is rarely extreme. Wrapping it round makes every material as likely as any other.
  const auto material =
      static_cast<std::uint8_t>(static_cast<int>((field(seed, 1, x, y, 29, 13) + 2) * 400));
  const bool is_in_hall =
      x >= 0 && x < std::ssize(kHall[0]) && y >= -kHallMiddle && y <= kHallMiddle;
  const char fixed = is_in_hall ? kHall[y + kHallMiddle][x] : ' ';
  if (fixed >= '0' && fixed <= '2')
    return {Kind::kWall, static_cast<std::uint8_t>((fixed - '0') * 100)};
  if (fixed != ' ')
    return {fixed == '~' ? Kind::kWater : Kind::kGround, 0,
            static_cast<std::uint8_t>(fixed == 's' ? 9 + x : 0)};

  const float height = field(seed, 0, x, y, 7, 3);
  if (height > 0.2F) return {Kind::kWall, material};
  if (height < -0.35F) return {Kind::kWater};
  const std::uint64_t hash = ((x * 0x9e3779b97f4a7c15 ^ y) + seed) * 0xd6e8feb86659fd93 >> 40;
  return {Kind::kGround, material, static_cast<std::uint8_t>(hash % 61 == 0 ? hash >> 12 : 0)};
}

}  // namespace palkiln
