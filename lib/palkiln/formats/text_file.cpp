#include "palkiln/formats/text_file.h"

#include <algorithm>
#include <bit>

#include <utf8.h>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

// UTF-16 shows in its first character: the byte-order mark, or one of ASCII with its zero byte.
std::optional<std::endian> utf16_order_of(ByteView bytes) {
  if (bytes.size() < 2) return std::nullopt;
  if (has_signature(bytes, "\xff\xfe") || bytes[1] == 0) return std::endian::little;
  if (has_signature(bytes, "\xfe\xff") || bytes[0] == 0) return std::endian::big;
  return std::nullopt;
}

std::string from_utf16(ByteView bytes, std::endian order) try {
  std::u16string units;
  for (ByteReader in(bytes); in.remaining() > 0;)
    units += order == std::endian::big ? in.u16be("UTF-16 text") : in.u16le("UTF-16 text");
  return utf8::utf16to8(units);
} catch (const utf8::exception&) {
  throw Error("this is not valid UTF-16");
}

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

std::string decode_text(ByteView bytes) {
  const std::optional<std::endian> order = utf16_order_of(bytes);
  std::string text = order ? from_utf16(bytes, *order) : std::string(as_text(bytes));
  while (text.starts_with(kUtf8Mark)) text.erase(0, kUtf8Mark.size());
  if (text.ends_with('\x1a')) text.pop_back();  // DOS's end of file.
  return text;
}

std::vector<TextLine> lines_of(std::string_view text) {
  std::vector<TextLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    std::string line;
    while (!text.empty() && text[0] != '\r' && text[0] != '\n') {
      const bool is_no_break = text.starts_with("\u00a0");
      line += is_no_break || is_blank(text[0]) ? ' ' : text[0];
      text.remove_prefix(is_no_break ? 2 : 1);
    }
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    if (!trimmed(line).empty()) lines.push_back({number, std::string(trimmed(line))});
  }
  return lines;
}

}  // namespace palkiln
