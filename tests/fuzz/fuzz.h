#pragma once

#include "palkiln/formats/decoding.h"
#include "palkiln/values.h"

namespace palkiln {

/// Each fuzzer defines this. Error is the right answer to bad input; anything else is a finding.
void fuzz(ByteView bytes);

/// Refuses large pictures, which would only slow the search.
inline DecodeOptions small_pictures() {
  return {.on_size = [](Size size) {
    if (size.area() > 1 << 16) throw Error("too large to fuzz");
  }};
}

}  // namespace palkiln

// NOLINTNEXTLINE(misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    palkiln::fuzz({data, size});
  } catch (const palkiln::Error&) {
    return 0;
  }
  return 0;
}
