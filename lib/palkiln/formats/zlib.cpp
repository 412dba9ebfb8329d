#include "palkiln/formats/zlib.h"

#include <memory>

#include <libdeflate.h>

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

}  // namespace palkiln
