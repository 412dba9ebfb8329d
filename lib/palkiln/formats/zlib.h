#pragma once

#include <memory>
#include <optional>
#include <span>

#include "palkiln/base/bytes.h"

namespace palkiln {

/// No zlib stream inflates to more than this many times its size.
inline constexpr std::size_t kMaxInflation = 1032;

/// Returns how much of `out` was filled, or nothing if the stream is damaged or does not fit.
std::optional<std::size_t> inflate(ByteView stream, std::span<std::uint8_t> out);

Bytes deflate(ByteView bytes);

/// Inflates a zlib stream a part at a time. That is slower than `inflate`, but needs no room for
/// the whole.
class Inflater {
 public:
  /// Views the pieces of the stream.
  explicit Inflater(std::span<const ByteView> pieces);
  ~Inflater();

  /// False if the stream is damaged, or ends too soon.
  bool fill(std::span<std::uint8_t> out);

  /// Passes over the rest. False if that is damaged, or if the checksum of the whole is wrong.
  bool finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::span<const ByteView> pieces_;
};

}  // namespace palkiln
