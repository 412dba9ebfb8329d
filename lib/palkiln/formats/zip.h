// Zip archives in memory, on minizip. libzip would load a cryptography library at every start.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/base/bytes.h"

namespace palkiln {

inline bool is_zip(ByteView bytes) {
  return has_signature(bytes, "PK\3\4") || has_signature(bytes, "PK\5\6");
}

/// A file in a zip archive.
struct ZipEntry {
  std::string name;  ///< With "/" between its parts. It is not checked, and may lead anywhere.
  std::uint64_t size = 0;
  std::uint64_t position = 0, number = 0;  ///< In the archive's directory.
};

/// A folder's entry has a name that ends with "/".
enum class ZipFolders { kLeftOut, kListed };

std::vector<ZipEntry> list_zip(ByteView archive, ZipFolders folders = ZipFolders::kLeftOut);

/// True of a whole zip archive that has a file of this name.
bool zip_has(ByteView bytes, std::string_view name);

/// Checks the entry's CRC, and refuses one of more than `limit` bytes. Thread-safe.
Bytes read_zip_entry(ByteView archive, const ZipEntry& entry,
                     std::size_t limit = std::size_t{256} << 20);

struct ZipFile {
  std::string name;
  Bytes bytes;
};

/// The same files always give the same bytes.
Bytes encode_zip(std::span<const ZipFile> files);

}  // namespace palkiln
