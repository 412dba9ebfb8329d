#include "palkiln/preview/map_stream.h"

#include <algorithm>
#include <utility>

namespace palkiln {

MapStream::MapStream(StreamOptions options, Vector2 position)
    : options_(std::move(options)),
      radius_(std::min(static_cast<int>(reach_for(options_.view_distance)) / kChunkSide + 2,
                       kSlotsAcross / 2 - 1)),
      slots_(std::size_t{kSlotsAcross} * kSlotsAcross) {
  load_view(position);
}

bool MapStream::is_in_view(Key key, Vector2 position) const {
  const double reach = reach_for(options_.view_distance);
  const auto is_within = [&](std::int64_t chunk, double coordinate) {
    return chunk >= whole(coordinate - reach) >> kChunkBits &&
           chunk <= whole(coordinate + reach) >> kChunkBits;
  };
  return is_within(key.first, position.x) && is_within(key.second, position.y);
}

// Makes at most this many more of a chunk's tiles, and returns how many.
std::size_t MapStream::fill(Key key, std::size_t most) {
  Slot& slot = slots_[slot_of(key)];
  const std::size_t count = std::min(most, kChunkTiles - slot.filled);
  for (std::size_t n = 0; n < count; ++n) {
    const int i = static_cast<int>(slot.filled++);
    slot.tiles[i] = tile_at(options_.seed, key.first * kChunkSide + i % kChunkSide,
                            key.second * kChunkSide + i / kChunkSide);
  }
  return count;
}

void MapStream::load_view(Vector2 position) {
  recenter(position, position);
  const auto is_wanted = [&](Key key) { return is_in_view(key, position); };
  for (const Key& key : missing_) {
    if (is_wanted(key)) fill(key, kChunkTiles);
  }
  std::erase_if(missing_, is_wanted);
}

void MapStream::recenter(Vector2 position, Vector2 heading_for) {
  const Key center{whole(position.x) >> kChunkBits, whole(position.y) >> kChunkBits};
  if (std::exchange(center_, center) == center) return;
  const auto is_far = [&](Key key) {
    return std::max(std::abs(key.first - center.first), std::abs(key.second - center.second)) >
           radius_;
  };
  for (Slot& slot : slots_) {
    if (!slot.key || !is_far(*slot.key)) continue;
    slot.key.reset();
    slot.filled = 0;
  }

  std::erase_if(missing_, is_far);
  for (std::int64_t y = center.second - radius_; y <= center.second + radius_; ++y) {
    for (std::int64_t x = center.first - radius_; x <= center.first + radius_; ++x) {
      if (Slot& slot = slots_[slot_of({x, y})]; !slot.key) slot.key = missing_.emplace_back(x, y);
    }
  }
  std::ranges::sort(missing_, {}, [&](Key key) {
    const Vector2 away = Vector2{key.first + 0.5, key.second + 0.5} * kChunkSide - heading_for;
    return dot(away, away);
  });
}

std::size_t MapStream::make_batch(std::size_t most) {
  std::size_t made = 0;
  while (made < most && !missing_.empty()) {
    const Key key = missing_.front();
    made += fill(key, most - made);
    if (slots_[slot_of(key)].filled == kChunkTiles) missing_.erase(missing_.begin());
  }
  return made;
}

std::size_t MapStream::update(Vector2 position, Vector2 velocity, double frame_seconds) {
  constexpr double kLookAheadSeconds = 2;
  constexpr double kSmallestBatch = 64;
  const auto start = options_.clock();
  // A tenth of the budget is kept back, for a batch that takes longer than the one before.
  const auto deadline = start + options_.budget * 9 / 10;
  recenter(position, position + velocity * kLookAheadSeconds);

  // Each tile of travel brings one more row of tiles into range. A batch is twice what a frame's
  // travel brings, so loading keeps ahead with one batch a frame.
  const double range = (2 * radius_ + 1) * kChunkSide;
  const double travel = (std::abs(velocity.x) + std::abs(velocity.y)) * frame_seconds;
  const auto batch =
      static_cast<std::size_t>(std::clamp(2 * travel * range, kSmallestBatch, range * range));
  const auto is_wanted_now = [&](Key key) { return is_in_view(key, position); };
  std::size_t made = make_batch(batch);
  for (auto before = start; std::ranges::any_of(missing_, is_wanted_now);) {
    // The next batch will take about as long as the last.
    const auto now = options_.clock();
    if (now + (now - before) > deadline) break;
    before = now;
    made += make_batch(batch);
  }
  return made;
}

std::size_t MapStream::loaded_chunks() const {
  return std::ranges::count(slots_, kChunkTiles, &Slot::filled);
}

}  // namespace palkiln
