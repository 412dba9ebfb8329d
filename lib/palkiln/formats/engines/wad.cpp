// WAD, little-endian:
//   header            "IWAD" or "PWAD", i32 lump count, i32 directory offset
//   directory entry   i32 offset, i32 size, name padded to 8 bytes
// WAD2 has the same header. Its entries are i32 offset, i32 stored size, i32 size, u8 type, u8
// compression (never used), two spare bytes, and a name padded to 16.
#include "palkiln/formats/engines/wad.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/byte_writer.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

constexpr std::size_t kHeaderBytes = 12;

constexpr std::size_t kMaxLumps = 1 << 20;

Bytes encode(std::span<const Lump> lumps, bool is_quake) {
  ByteWriter body, directory;
  for (const Lump& lump : lumps) {
    directory.u32le(kHeaderBytes + body.size());
    directory.u32le(lump.bytes.size());
    if (is_quake) {
      directory.u32le(lump.bytes.size());
      directory.u32le(static_cast<int>(lump.type));
    }
    directory.padded_name(lump.name, is_quake ? 16 : 8);
    body.bytes(lump.bytes);
    body.align(4);
  }
  if (!std::in_range<std::int32_t>(kHeaderBytes + body.size()))
    throw Error("the WAD would have {} bytes; the limit is 2 GiB", body.size());
  ByteWriter out;
  out.text(is_quake ? "WAD2" : "PWAD");
  out.u32le(lumps.size());
  out.u32le(kHeaderBytes + body.size());
  out.bytes(body.view());
  out.bytes(directory.view());
  return out.finish();
}

}  // namespace

bool is_wad(ByteView bytes) {
  return has_signature(bytes, "IWAD") || has_signature(bytes, "PWAD") ||
         has_signature(bytes, "WAD2");
}

Bytes encode_pwad(std::span<const Lump> lumps) { return encode(lumps, false); }
Bytes encode_wad2(std::span<const Lump> lumps) { return encode(lumps, true); }

WadReader::WadReader(ReadPart read_part) : read_part_(std::move(read_part)) { read_directory(); }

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
  if (has_signature(header, "WAD3"))
    throw Error(
        "it is a WAD3, Half-Life's kind, in which each texture has its own palette; palkiln reads "
        "Doom's WADs and Quake's WAD2");
  if (!is_wad(in.take(4, "signature")))
    throw Error("byte 0: expected IWAD, PWAD or WAD2; is this a WAD?");
  is_quake_ = has_signature(header, "WAD2");
  const std::size_t entry_bytes = is_quake_ ? 32 : 16;
  const std::size_t count = in.u32le("lump count");
  const std::uint32_t offset = in.u32le("directory offset");
  if (count > kMaxLumps)
    throw Error("byte 4: the WAD claims {} lumps; the limit is {}", count, kMaxLumps);

  const Bytes directory = read_part_(offset, count * entry_bytes);
  if (directory.size() < count * entry_bytes) {
    throw Error("the WAD is cut short: its directory of {} lumps should be at byte {}", count,
                offset);
  }
  for (in = ByteReader(directory); in.remaining() > 0;) {
    Entry& entry = entries_.emplace_back();
    entry.offset = in.u32le("lump offset");
    entry.size = in.u32le("lump size");
    if (is_quake_) entry.type = LumpType{in.take(8, "lump type")[4]};
    entry.name = is_quake_ ? to_lower(in.padded_name(16, "lump name"))
                           : to_upper(in.padded_name(8, "lump name"));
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
