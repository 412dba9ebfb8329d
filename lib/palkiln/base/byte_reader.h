#pragma once

#include <cstdint>
#include <string_view>

#include "palkiln/base/bytes.h"
#include "palkiln/values.h"

namespace palkiln {

/// Reads a file field by field. Rather than read past the end, it throws an Error that names the
/// field.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : bytes_(bytes) {}

  std::size_t offset() const { return offset_; }
  std::size_t remaining() const { return bytes_.size() - offset_; }

  ByteView take(std::size_t count, std::string_view field) {
    if (count > remaining()) {
      throw Error("byte {}: the file is cut short: {} of {} bytes are there for the {}", offset_,
                  remaining(), count, field);
    }
    offset_ += count;
    return bytes_.subspan(offset_ - count, count);
  }

  void seek(std::size_t offset, std::string_view field) {
    if (offset > bytes_.size()) {
      throw Error("the file is cut short: it has {} bytes, and the {} should be at byte {}",
                  bytes_.size(), field, offset);
    }
    offset_ = offset;
  }

  std::uint8_t u8(std::string_view field) { return take(1, field)[0]; }
  std::uint16_t u16le(std::string_view field) { return little_endian(take(2, field)); }
  std::uint32_t u32le(std::string_view field) { return little_endian(take(4, field)); }
  std::uint64_t u64le(std::string_view field) {
    const std::uint64_t low = u32le(field);
    return low | std::uint64_t{u32le(field)} << 32;
  }
  std::uint16_t u16be(std::string_view field) { return big_endian(take(2, field)); }
  std::uint32_t u32be(std::string_view field) { return big_endian(take(4, field)); }
  std::int16_t i16le(std::string_view field) { return static_cast<std::int16_t>(u16le(field)); }
  std::int32_t i32be(std::string_view field) { return static_cast<std::int32_t>(u32be(field)); }

  /// A name that is padded with zeros to `size` bytes.
  std::string_view padded_name(std::size_t size, std::string_view field) {
    const std::string_view name = as_text(take(size, field));
    return name.substr(0, name.find('\0'));
  }

  /// A text that is preceded by its length, as a u32le.
  std::string counted_text(std::string_view field) {
    return std::string(as_text(take(u32le(field), field)));
  }

  void expect_end() const {
    if (remaining() != 0) {
      throw Error("byte {}: expected the end of the file, found {} more bytes", offset_,
                  remaining());
    }
  }

 private:
  static std::uint32_t big_endian(ByteView digits) {
    std::uint32_t value = 0;
    for (const std::uint8_t digit : digits) value = value << 8 | digit;
    return value;
  }

  static std::uint32_t little_endian(ByteView digits) {
    std::uint32_t value = 0;
    for (std::size_t i = digits.size(); i-- > 0;) value = value << 8 | digits[i];
    return value;
  }

  ByteView bytes_;
  std::size_t offset_ = 0;
};

}  // namespace palkiln
