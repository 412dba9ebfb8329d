// Undoing PNG's row filters. A stored row is a filter byte, 0 to 4, and then the filtered bytes.
#pragma once

#include <cstdint>
#include <span>

#include "palkiln/image/row_stream.h"
#include "palkiln/values.h"

namespace palkiln {

/// The scalar definition, for any pixel size: restores `row` in place. `above` is the restored row
/// before it, or zeros.
void unfilter_row(int filter, std::span<std::uint8_t> row, std::span<const std::uint8_t> above,
                  std::size_t pixel_bytes);

/// How far before and after its rows `unfilter_rgba` may read.
inline constexpr std::size_t kUnfilterMargin = 128;

/// The SIMD form, for all the rows of an 8-bit picture of 3 or 4 channels. Returns false, having
/// done nothing, on a CPU without vectors.
bool unfilter_rgba(const std::uint8_t* rows, Size size, int channels, const RowSink& sink);

}  // namespace palkiln
