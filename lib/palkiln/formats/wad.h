// Doom's archive format.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "palkiln/base/files.h"

namespace palkiln {

bool is_wad(ByteView bytes);

/// Reads a WAD by its directory, so that only the lumps asked for come into memory.
class WadReader {
 public:
  struct Entry {
    std::string name;  ///< In upper case.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  explicit WadReader(const Path& path);

  /// Views `bytes`.
  explicit WadReader(ByteView bytes);

  const std::vector<Entry>& entries() const { return entries_; }

  /// The last lump of that name, as engines take it, or null.
  const Entry* find(std::string_view name) const;

  Bytes read(const Entry& entry) const;

 private:
  void read_directory();

  std::function<Bytes(std::uint64_t offset, std::size_t count)> read_part_;
  std::vector<Entry> entries_;
};

}  // namespace palkiln
