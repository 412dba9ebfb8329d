#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "palkiln/preview/camera.h"
#include "palkiln/preview/world.h"

namespace palkiln {

struct StreamOptions {
  int seed = 0;
  double view_distance = 16;
  int workers = 1;
  std::chrono::microseconds budget{3000};  ///< The time that one `update` may take.
  std::function<std::chrono::steady_clock::time_point()> clock = std::chrono::steady_clock::now;
};

/// The part of the endless map that is near the player. Workers make chunks, and the main thread,
/// which alone calls these functions, takes their tiles in as time allows.
class MapStream {
 public:
  static constexpr int kChunkBits = 5;
  static constexpr int kChunkSide = 1 << kChunkBits;
  static constexpr std::size_t kChunkTiles = std::size_t{kChunkSide} * kChunkSide;

  /// The view from `position` is loaded when this returns.
  MapStream(StreamOptions options, Vector2 position);
  ~MapStream();

  /// Loads the view from `position` here and now, whatever it costs.
  void load_view(Vector2 position);

  /// Once a frame: drops what is out of range, asks for what is missing, nearest to where the
  /// player is heading first, and takes in finished tiles until the budget is spent. Returns how
  /// many.
  std::size_t update(Vector2 position, Vector2 velocity, double frame_seconds);

  /// The tile at x, y. Its kind is kMissing until its whole chunk is loaded.
  Tile at(std::int64_t x, std::int64_t y) const {
    const Key key{x >> kChunkBits, y >> kChunkBits};
    const Slot& slot = slots_[slot_of(key)];
    return slot.key == key && slot.filled == kChunkTiles
               ? slot.tiles[(y & (kChunkSide - 1)) * kChunkSide + (x & (kChunkSide - 1))]
               : Tile{};
  }

  std::size_t loaded_chunks() const;

  /// Returns when the workers have made all that was asked for.
  void wait_for_workers();

 private:
  using Key = std::pair<std::int64_t, std::int64_t>;
  using Tiles = std::array<Tile, kChunkTiles>;

  // Chunks live in a fixed grid that wraps around, so memory is flat however far the player goes.
  static constexpr int kSlotsAcross = 16;
  struct Slot {
    std::optional<Key> key;
    std::size_t filled = 0;
    Tiles tiles;
  };
  struct Delivery {
    Key key;
    Tiles tiles;
  };

  static std::size_t slot_of(Key key) {
    return (key.second & (kSlotsAcross - 1)) * kSlotsAcross + (key.first & (kSlotsAcross - 1));
  }
  Tiles generate(Key key) const;
  void recenter(Vector2 position, Vector2 heading_for);
  std::size_t take_batch(std::size_t most);
  void work();

  StreamOptions options_;
  int radius_;  // In chunks.
  std::optional<Key> center_;
  std::vector<Slot> slots_;

  std::mutex mutex_;  // Guards the next four members.
  bool is_stopping_ = false;
  std::deque<Key> requests_;
  std::deque<Delivery> deliveries_;
  int busy_workers_ = 0;
  std::condition_variable changed_;
  std::vector<std::thread> workers_;  // Most Macs' libc++ has no jthread.
};

}  // namespace palkiln
