// WAD, little-endian:
//   header            "IWAD" or "PWAD", i32 lump count, i32 directory offset
//   directory entry   i32 offset, i32 size, name padded to 8 bytes
#include "palkiln/formats/wad.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

constexpr std::size_t kHeaderBytes = 12;
constexpr std::size_t kEntryBytes = 16;
constexpr std::size_t kMaxLumps = 1 << 20;

}  // namespace

bool is_wad(ByteView bytes) { return has_signature(bytes, "IWAD") || has_signature(bytes, "PWAD"); }

WadReader::WadReader(const Path& path)
    : read_part_([path](std::uint64_t offset, std::size_t count) {
        return read_file_part(path, offset, count);
      }) {
  read_directory();
}

WadReader::WadReader(ByteView bytes)
    : read_part_([bytes](std::uint64_t offset, std::size_t count) {
        const ByteView rest = bytes.subspan(std::min<std::uint64_t>(offset, bytes.size()));
        return to_bytes(rest.first(std::min(count, rest.size())));
      }) {
  read_directory();
}

void WadReader::read_directory() {
  const Bytes header = read_part_(0, kHeaderBytes);
  ByteReader in(header);
  if (!is_wad(in.take(4, "signature")))
    throw Error("byte 0: expected IWAD or PWAD; is this a WAD?");
  const std::size_t count = in.u32le("lump count");
  const std::uint32_t offset = in.u32le("directory offset");
  if (count > kMaxLumps)
    throw Error("byte 4: the WAD claims {} lumps; the limit is {}", count, kMaxLumps);

  const Bytes directory = read_part_(offset, count * kEntryBytes);
  if (directory.size() < count * kEntryBytes) {
    throw Error("the WAD is cut short: its directory of {} lumps should be at byte {}", count,
                offset);
  }
  for (in = ByteReader(directory); in.remaining() > 0;) {
    Entry& entry = entries_.emplace_back();
    entry.offset = in.u32le("lump offset");
    entry.size = in.u32le("lump size");
    entry.name = to_upper(in.padded_name(8, "lump name"));
  }
}

const WadReader::Entry* WadReader::find(std::string_view name) const {
  const auto found = std::find_if(entries_.rbegin(), entries_.rend(),
                                  [&](const Entry& entry) { return entry.name == name; });
  return found == entries_.rend() ? nullptr : &*found;
}

Bytes WadReader::read(const Entry& entry) const {
  Bytes lump = read_part_(entry.offset, entry.size);
  if (lump.size() < entry.size) {
    throw Error("the WAD is cut short: {} of {} bytes are there for the lump {}", lump.size(),
                entry.size, excerpt(entry.name));
  }
  return lump;
}

}  // namespace palkiln
