#pragma once

#include <concepts>
#include <string_view>
#include <utility>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// Builds a file field by field. A value is cut to its field's width: check its range first.
class ByteWriter {
 public:
  std::size_t size() const { return bytes_.size(); }
  ByteView view() const { return bytes_; }

  void u8(std::integral auto value) { bytes_.push_back(static_cast<std::uint8_t>(value)); }
  void u16le(std::integral auto value) { little_endian(value, 2); }
  void u32le(std::integral auto value) { little_endian(value, 4); }
  void u64le(std::integral auto value) { little_endian(value, 8); }
  void u16be(std::integral auto value) { big_endian(value, 2); }
  void u32be(std::integral auto value) { big_endian(value, 4); }

  void bytes(ByteView bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  void text(std::string_view text) { bytes(as_bytes(text)); }
  void counted_text(std::string_view words) {
    u32le(words.size());
    text(words);
  }
  void zeros(std::size_t count) { bytes_.resize(size() + count); }
  void align(std::size_t multiple) { zeros((multiple - size() % multiple) % multiple); }

  /// Requires a name of at most `size` bytes.
  void padded_name(std::string_view name, std::size_t size) {
    text(name);
    zeros(size - name.size());
  }

  Bytes finish() { return std::move(bytes_); }

 private:
  void little_endian(std::uint64_t value, int count) {
    for (int i = 0; i < count; ++i) u8(value >> (8 * i));
  }

  void big_endian(std::uint64_t value, int count) {
    for (int i = count - 1; i >= 0; --i) u8(value >> (8 * i));
  }

  Bytes bytes_;
};

}  // namespace palkiln
