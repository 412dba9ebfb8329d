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
  for (int i = 0; i < options_.workers; ++i) workers_.emplace_back([this] { work(); });
}

MapStream::~MapStream() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

MapStream::Tiles MapStream::generate(Key key) const {
  Tiles tiles;
  for (int i = 0; i < std::ssize(tiles); ++i) {
    tiles[i] = tile_at(options_.seed, key.first * kChunkSide + i % kChunkSide,
                       key.second * kChunkSide + i / kChunkSide);
  }
  return tiles;
}

void MapStream::load_view(Vector2 position) {
  recenter(position, position);
  const double reach = reach_for(options_.view_distance);
  const auto chunk = [](double coordinate) { return whole(coordinate) >> kChunkBits; };
  for (std::int64_t y = chunk(position.y - reach); y <= chunk(position.y + reach); ++y) {
    for (std::int64_t x = chunk(position.x - reach); x <= chunk(position.x + reach); ++x) {
      if (Slot& slot = slots_[slot_of({x, y})]; slot.filled != kChunkTiles)
        slot = {Key{x, y}, kChunkTiles, generate({x, y})};
    }
  }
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

  const std::scoped_lock lock(mutex_);
  std::erase_if(requests_, is_far);
  for (std::int64_t y = center.second - radius_; y <= center.second + radius_; ++y) {
    for (std::int64_t x = center.first - radius_; x <= center.first + radius_; ++x) {
      if (Slot& slot = slots_[slot_of({x, y})]; !slot.key) slot.key = requests_.emplace_back(x, y);
    }
  }
  std::ranges::sort(requests_, {}, [&](Key key) {
    const Vector2 away = Vector2{key.first + 0.5, key.second + 0.5} * kChunkSide - heading_for;
    return dot(away, away);
  });
  changed_.notify_all();
}

void MapStream::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return is_stopping_ || !requests_.empty(); });
    if (is_stopping_) return;
    const Key key = requests_.front();
    requests_.pop_front();
    ++busy_workers_;
    lock.unlock();
    const Tiles tiles = generate(key);
    lock.lock();
    deliveries_.push_back({key, tiles});
    --busy_workers_;
    changed_.notify_all();
  }
}

std::size_t MapStream::take_batch(std::size_t most) {
  const std::scoped_lock lock(mutex_);
  std::size_t taken = 0;
  while (taken < most && !deliveries_.empty()) {
    const Delivery& delivery = deliveries_.front();
    Slot& slot = slots_[slot_of(delivery.key)];
    const std::size_t count =
        slot.key == delivery.key ? std::min(most - taken, kChunkTiles - slot.filled) : 0;
    std::copy_n(delivery.tiles.begin() + slot.filled, count, slot.tiles.begin() + slot.filled);
    slot.filled += count;
    taken += count;
    if (count == 0 || slot.filled == kChunkTiles) deliveries_.pop_front();
  }
  return taken;
}

std::size_t MapStream::update(Vector2 position, Vector2 velocity, double frame_seconds) {
  constexpr double kLookAheadSeconds = 2;
  constexpr double kSmallestBatch = 64;
  const auto deadline = options_.clock() + options_.budget;
  recenter(position, position + velocity * kLookAheadSeconds);

  // Each tile of travel brings one more row of tiles into range. A batch is twice what a frame's
  // travel brings, so loading keeps ahead even if each frame has time for only one batch.
  const double range = (2 * radius_ + 1) * kChunkSide;
  const double travel = (std::abs(velocity.x) + std::abs(velocity.y)) * frame_seconds;
  const auto batch =
      static_cast<std::size_t>(std::clamp(2 * travel * range, kSmallestBatch, range * range));
  std::size_t total = 0;
  for (std::size_t taken = batch; taken == batch && (total == 0 || options_.clock() < deadline);
       total += taken)
    taken = take_batch(batch);
  return total;
}

std::size_t MapStream::loaded_chunks() const {
  return std::ranges::count(slots_, kChunkTiles, &Slot::filled);
}

void MapStream::wait_for_workers() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return requests_.empty() && busy_workers_ == 0; });
}

}  // namespace palkiln
