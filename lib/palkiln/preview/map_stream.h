#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "palkiln/preview/camera.h"
#include "palkiln/preview/world.h"

namespace palkiln {

struct StreamOptions {
  int seed = 0;
  double view_distance = 16;
  std::chrono::microseconds budget{3000};  ///< The time that one `update` may take.
  std::function<std::chrono::steady_clock::time_point()> clock = std::chrono::steady_clock::now;
};

/// The part of the endless map that is near the player. It makes a few tiles in each frame, on
/// the caller's thread, so that no frame has to wait for a whole chunk.
class MapStream {
 public:
  static constexpr int kChunkBits = 5;
  static constexpr int kChunkSide = 1 << kChunkBits;
  static constexpr std::size_t kChunkTiles = std::size_t{kChunkSide} * kChunkSide;

  /// The view from `position` is loaded when this returns.
  MapStream(StreamOptions options, Vector2 position);

  /// Loads the view from `position` here and now, whatever it costs.
  void load_view(Vector2 position);

  /// Call this once a frame. It drops the chunks that are out of range, and makes one batch of the
  /// missing tiles, starting nearest to where the player is heading. If the view itself lacks
  /// tiles, as after a jump, it goes on for as long as the budget allows. Returns how many tiles it
  /// made.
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

 private:
  using Key = std::pair<std::int64_t, std::int64_t>;

  // Chunks live in a fixed grid that wraps around, so memory is flat however far the player goes.
  static constexpr int kSlotsAcross = 16;
  struct Slot {
    std::optional<Key> key;
    std::size_t filled = 0;
    std::array<Tile, kChunkTiles> tiles;
  };

  static std::size_t slot_of(Key key) {
    return (key.second & (kSlotsAcross - 1)) * kSlotsAcross + (key.first & (kSlotsAcross - 1));
  }
  void recenter(Vector2 position, Vector2 heading_for);
  bool is_in_view(Key key, Vector2 position) const;
  std::size_t fill(Key key, std::size_t most);
  std::size_t make_batch(std::size_t most);

  StreamOptions options_;
  int radius_;  // In chunks.
  std::optional<Key> center_;
  std::vector<Slot> slots_;
  std::vector<Key> missing_;  // The chunks in range that are not whole yet, the most urgent first.
};

}  // namespace palkiln
