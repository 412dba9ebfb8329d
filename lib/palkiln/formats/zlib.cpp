#include "palkiln/formats/zlib.h"

#include <memory>

#include <libdeflate.h>
#include <zlib.h>

namespace palkiln {

std::optional<std::size_t> inflate(ByteView stream, std::span<std::uint8_t> out) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!state) throw std::bad_alloc();
  std::size_t filled = 0;
  const auto result = libdeflate_zlib_decompress(state.get(), stream.data(), stream.size(),
                                                 out.data(), out.size(), &filled);
  return result == LIBDEFLATE_SUCCESS ? std::optional(filled) : std::nullopt;
}

Bytes deflate(ByteView bytes) {
  constexpr int kLevel = 6;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> state(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!state) throw std::bad_alloc();
  Bytes stream(libdeflate_zlib_compress_bound(state.get(), bytes.size()));
  stream.resize(libdeflate_zlib_compress(state.get(), bytes.data(), bytes.size(), stream.data(),
                                         stream.size()));
  return stream;
}

struct Inflater::State : z_stream {
  bool has_ended = false;
};

Inflater::Inflater(std::span<const ByteView> pieces)
    : state_(std::make_unique<State>()), pieces_(pieces) {
  if (inflateInit(state_.get()) != Z_OK) throw std::bad_alloc();
}

Inflater::~Inflater() { inflateEnd(state_.get()); }

bool Inflater::fill(std::span<std::uint8_t> out) {
  z_stream& stream = *state_;
  stream.next_out = out.data();
  stream.avail_out = out.size();
  while (stream.avail_out > 0) {
    for (; stream.avail_in == 0 && !pieces_.empty(); pieces_ = pieces_.subspan(1)) {
      stream.next_in = const_cast<std::uint8_t*>(pieces_[0].data());
      stream.avail_in = pieces_[0].size();
    }
    const int status = ::inflate(&stream, Z_NO_FLUSH);
    state_->has_ended = status == Z_STREAM_END;
    if (status != Z_OK) return state_->has_ended && stream.avail_out == 0;
  }
  return true;
}

bool Inflater::finish() {
  Bytes spare(1 << 12);
  while (!state_->has_ended && fill(spare)) {
  }
  return state_->has_ended;
}

}  // namespace palkiln
