#include "palkiln/compose/chunks.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace palkiln {
namespace {

constexpr std::array kSides = {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}};
constexpr int kNoChunk = -1;

// Each seed is the best of a few random pixels: the one furthest from the earlier seeds. So the
// chunks are alike in size.
std::vector<Point> choose_seeds(std::span<const Point> solid, int count, Dice dice) {
  constexpr int kTries = 4;
  std::vector<Point> seeds;
  for (int i = 0; i < count; ++i) {
    std::pair<int, Point> best{-1, {}};
    for (int attempt = 0; attempt < kTries; ++attempt) {
      const Point tried = solid[dice.with(i).with(attempt).below(solid.size())];
      int room = std::numeric_limits<int>::max();
      for (const Point seed : seeds)
        room = std::min(room,
                        (seed - tried).x * (seed - tried).x + (seed - tried).y * (seed - tried).y);
      best = std::max(best, {room, tried});
    }
    seeds.push_back(best.second);
  }
  return seeds;
}

// Grows each seed through the solid pixels, which resist it at random, and returns each pixel's
// chunk. An island that no seed reaches is a chunk of its own.
Raster<int> grow_chunks(const Surface& sprite, std::span<const Point> solid,
                        std::span<const Point> seeds, Dice dice) {
  using Front = std::tuple<int, Point, int>;  // The cost so far, a pixel, and its chunk.
  std::priority_queue<Front, std::vector<Front>, std::greater<>> fronts;
  Raster<int> owners(sprite.size(), kNoChunk);
  const auto is_free = [&](Point at) {
    return sprite.contains(at.x, at.y) && sprite.at(at.x, at.y).ink.color.a != 0 &&
           owners.at(at.x, at.y) == kNoChunk;
  };
  const auto grow = [&] {
    while (!fronts.empty()) {
      const auto [cost, at, chunk] = fronts.top();
      fronts.pop();
      if (!is_free(at)) continue;
      owners.at(at.x, at.y) = chunk;
      for (const Point side : kSides) {
        const Point next = at + side;
        if (is_free(next))
          fronts.emplace(cost + 2 + dice.at({next.x / 2, next.y / 2}).below(9), next, chunk);
      }
    }
  };
  int count = 0;
  for (const Point seed : seeds) fronts.emplace(0, seed, count++);
  grow();
  for (const Point at : solid) {
    if (!is_free(at)) continue;
    fronts.emplace(0, at, count++);
    grow();
  }
  return owners;
}

// How far each pixel lies from a cut, up to `most`.
Raster<int> depths_of(const Raster<int>& owners, std::span<const Point> solid, int most) {
  Raster<int> depths(owners.size(), most);
  for (int depth = 0; depth < most; ++depth) {
    for (const Point at : solid) {
      const auto leads_to_cut = [&](Point side) {
        const Point next = at + side;
        if (!owners.contains(next.x, next.y) || owners.at(next.x, next.y) == kNoChunk) return false;
        return depth == 0 ? owners.at(next.x, next.y) != owners.at(at.x, at.y)
                          : depths.at(next.x, next.y) == depth - 1;
      };
      if (depths.at(at.x, at.y) == most && std::ranges::any_of(kSides, leads_to_cut))
        depths.at(at.x, at.y) = depth;
    }
  }
  return depths;
}

}  // namespace

std::vector<Chunk> cut_into_chunks(const Surface& sprite, const Shatter& settings,
                                   const RampInks* stain, Dice dice) {
  std::vector<Point> solid;
  for (int y = 0; y < sprite.height; ++y) {
    for (int x = 0; x < sprite.width; ++x) {
      if (sprite.at(x, y).ink.color.a != 0) solid.push_back({x, y});
    }
  }
  if (solid.empty()) throw Error("the picture to shatter has no solid pixel");
  const int usual = std::clamp(static_cast<int>(std::sqrt(solid.size()) / 3), 5, 32);
  const Raster<int> owners =
      grow_chunks(sprite, solid, choose_seeds(solid, settings.pieces.value_or(usual), dice.with(0)),
                  dice.with(1));
  const Raster<int> depths = depths_of(owners, solid, stain != nullptr ? settings.stain : 0);

  std::vector<std::vector<Point>> members(std::ranges::max(owners.pixels) + 1);
  for (const Point at : solid) members[owners.at(at.x, at.y)].push_back(at);
  std::vector<Chunk> chunks;
  for (const std::vector<Point>& pixels : members) {
    if (pixels.empty()) continue;
    const auto [left, right] = std::ranges::minmax(pixels, {}, &Point::x);
    Chunk& chunk = chunks.emplace_back(Chunk{
        Surface({right.x - left.x + 1, pixels.back().y - pixels[0].y + 1}), {left.x, pixels[0].y}});
    for (const Point at : pixels) {
      Texel texel = sprite.at(at.x, at.y);
      const Dice roll = dice.with(2).at(at);
      // The stain keeps some of the sprite's shading, and is lightest at the cut.
      if (const int depth = depths.at(at.x, at.y);
          stain != nullptr && roll.below(settings.stain) >= depth && depth < settings.stain) {
        const int grey = 70 + grey_of(texel.ink.color) / 2 - 24 * depth + roll.with(0).below(48);
        texel = {(*stain)[std::clamp(grey, 0, 255)]};
      }
      chunk.texels.at(at.x - chunk.corner.x, at.y - chunk.corner.y) = texel;
    }
  }
  return chunks;
}

}  // namespace palkiln
