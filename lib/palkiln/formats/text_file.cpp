#include "palkiln/formats/text_file.h"

#include <algorithm>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

void append_utf8(std::string& text, std::uint32_t point) {
  const int extra = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>((extra == 0 ? 0 : 0xff80 >> extra) | point >> (6 * extra));
  for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> (6 * i) & 63));
}

std::string from_utf16(ByteView bytes, bool big_endian) {
  ByteReader in(bytes);
  const auto next = [&]() -> std::uint32_t {
    return big_endian ? in.u16be("text") : in.u16le("text");
  };
  std::string text;
  while (in.remaining() >= 2) {
    std::uint32_t point = next();
    if (point >> 10 == 0x36 && in.remaining() >= 2)
      point = 0x10000 + ((point & 1023) << 10 | (next() & 1023));
    append_utf8(text, point);
  }
  return text;
}

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Lines, a third of them ASCII at the least, with no more than a stray control character.
bool is_plausible(std::string_view text) {
  const auto is_control = [](char c) { return static_cast<std::uint8_t>(c) < ' ' && !is_blank(c); };
  const auto ascii = std::ranges::count_if(text, [](char c) { return (c & 0x80) == 0; });
  const bool has_breaks = text.find_first_of("\r\n") != std::string_view::npos;
  return 50 * std::ranges::count_if(text, is_control) <= std::ssize(text) &&
         (has_breaks ? 3 * ascii >= std::ssize(text) : ascii == std::ssize(text));
}

}  // namespace

std::optional<std::string> as_plain_text(ByteView bytes) {
  std::string text(as_text(bytes));
  if (bytes.size() >= 4 && bytes.size() % 2 == 0) {
    if (has_signature(bytes, "\xff\xfe") || (bytes[1] == 0 && bytes[3] == 0))
      text = from_utf16(bytes, false);
    if (has_signature(bytes, "\xfe\xff") || (bytes[0] == 0 && bytes[2] == 0))
      text = from_utf16(bytes, true);
  }
  while (text.starts_with(kUtf8Mark)) text.erase(0, kUtf8Mark.size());
  if (text.ends_with('\x1a')) text.pop_back();  // DOS's end of file.
  return is_plausible(text) ? std::optional(text) : std::nullopt;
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
