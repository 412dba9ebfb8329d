#include "palkiln/preview/map_stream.h"

#include <chrono>
#include <set>

#include "support/expect.h"

namespace palkiln {
namespace {

using namespace std::chrono_literals;

void expect_view_from(const MapStream& map, Vector2 position, int seed = 0) {
  for (std::int64_t y = whole(position.y) - 20; y <= whole(position.y) + 20; ++y) {
    for (std::int64_t x = whole(position.x) - 20; x <= whole(position.x) + 20; ++x)
      ASSERT_EQ(map.at(x, y), tile_at(seed, x, y));
  }
}

TEST(World, StartsOnOpenGroundAndHasEveryKindAndMaterialEvenFarAway) {
  for (const int seed : {0, 1, 99999}) {
    EXPECT_EQ(tile_at(seed, 0, 0).kind, Tile::Kind::kGround);
    std::set<std::pair<Tile::Kind, int>> seen;
    for (int i = 0; i < 200 * 200; ++i) {
      const Tile tile = tile_at(seed, -900'000'000'000 + i % 200, i / 200);
      seen.emplace(tile.kind, tile.material * 8 / 256);
    }
    EXPECT_EQ(seen.size(), 8U + 8 + 1);
  }
}

TEST(MapStream, HasTheFirstViewAtOnce) {
  expect_view_from(MapStream({.seed = 5}, {-0.5, 1e11}), {-0.5, 1e11}, 5);
}

TEST(MapStream, StopsAtTheBudgetAndCountsOnlyWholeChunks) {
  std::chrono::steady_clock::time_point now;
  MapStream map({.clock = [&] { return now += 1ms; }}, {16, 16});
  const std::size_t standing = map.update({5000, 5000}, {}, 0.02);
  EXPECT_EQ(standing, 2U * 64);
  EXPECT_EQ(map.loaded_chunks(), 0U);
  EXPECT_EQ(map.at(5000, 5000).kind, Tile::Kind::kMissing);
  EXPECT_GT(map.update({5000, 5000}, {30, 0}, 0.02), 2 * standing);
}

TEST(MapStream, KeepsAheadOfARunnerWithAFewTilesAFrame) {
  for (const Vector2 velocity : {Vector2{10, 0}, Vector2{-7, 7}}) {
    Vector2 position;
    MapStream map({.budget = 1h}, position);
    // At first only the view is loaded. The chunks around it come while the player stands.
    for (int frame = 0; frame < 400; ++frame) map.update(position, {}, 0.02);
    for (int frame = 0; frame < 1000; ++frame) {
      position = position + velocity * 0.02;
      ASSERT_LE(map.update(position, velocity, 0.02), 100U);
      if (frame % 20 == 0) expect_view_from(map, position);
    }
  }
}

TEST(MapStream, IsTheSameAfterAnyJumpsAndKeepsNothingFarAway) {
  MapStream map({.budget = 1h}, {});
  for (int i = 0; i < 60; ++i) map.update({i % 7 * -300.0, i % 5 * 90.0}, {5, -5}, 0.02);
  for (const Vector2 position : {Vector2{-7e10, 3e9}, Vector2{}}) {
    map.update(position, {}, 0.02);
    expect_view_from(map, position);
    for (int frame = 0; frame < 25 * 1024 / 64; ++frame) map.update(position, {}, 0.02);
    EXPECT_EQ(map.loaded_chunks(), 25U);
  }
}

}  // namespace
}  // namespace palkiln
