#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/bytes.h"

namespace palkiln {

// Doom's archive format, and Quake's WAD2.

bool is_wad(ByteView bytes);

/// What a lump of a WAD2 holds.
enum class LumpType : std::uint8_t { kNone = 0, kPalette = 0x40, kPicture = 0x42, kMiptex = 0x44 };

/// Reads a WAD by its directory, so that only the lumps asked for come into memory.
class WadReader {
 public:
  struct Entry {
    std::string name;  ///< In upper case for Doom, and in lower case for Quake.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    LumpType type = LumpType::kNone;
  };

  /// Reads `count` bytes from `offset`, or as many as there are. Thread-safe.
  using ReadPart = std::function<Bytes(std::uint64_t offset, std::size_t count)>;

  explicit WadReader(ReadPart read_part);

  /// Views `bytes`.
  explicit WadReader(ByteView bytes);

  bool is_quake() const { return is_quake_; }
  const std::vector<Entry>& entries() const { return entries_; }

  /// The last lump of that name, as engines take it, or null.
  const Entry* find(std::string_view name) const;

  /// Thread-safe.
  Bytes read(const Entry& entry) const;

 private:
  void read_directory();

  ReadPart read_part_;
  bool is_quake_ = false;
  std::vector<Entry> entries_;
};

struct Lump {
  std::string name;
  Bytes bytes;
  LumpType type = LumpType::kNone;
  std::string source;  ///< The file that it was made from, for messages. Empty if there is none.
};

/// Requires names of at most 8 bytes.
Bytes encode_pwad(std::span<const Lump> lumps);

/// Requires names of at most 15 bytes.
Bytes encode_wad2(std::span<const Lump> lumps);

}  // namespace palkiln
