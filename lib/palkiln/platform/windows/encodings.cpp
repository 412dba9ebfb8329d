#include "palkiln/platform/encodings.h"

#include "palkiln/base/byte_reader.h"
#include "palkiln/platform/windows/wide_text.h"

namespace palkiln {

std::string to_utf8(ByteView bytes, const char* encoding) {
  const bool is_big_endian = std::string_view(encoding).ends_with("BE");
  std::wstring wide;
  for (ByteReader in(bytes); in.remaining() > 1;)
    wide += is_big_endian ? in.u16be("text") : in.u16le("text");
  std::string text = narrow(wide);
  if (bytes.size() % 2 != 0 || widen(text) != wide) throw Error("this is not valid {}", encoding);
  return text;
}

}  // namespace palkiln
