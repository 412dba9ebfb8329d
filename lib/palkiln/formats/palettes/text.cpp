// Palettes as text, one colour a line:
//   JASC        "JASC-PAL", "0100", the count, then "R G B" and perhaps alpha
//   GIMP        "GIMP Palette", "Name:" and the like, "#" comments, then "R G B" and perhaps a name
//   hex         "rrggbb"
//   Paint.NET   ";" comments, then "AARRGGBB"
// People edit these and pass them through spreadsheets, so any separator, quote or letter case is
// taken, and so is a title. What looks like a mistyped colour is an error: skipping it would move
// every later index.

#include "palkiln/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "palkiln/base/error.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/text_file.h"

namespace palkiln {
namespace {

using Lines = std::span<const TextLine>;
using Words = std::vector<std::string_view>;

constexpr std::size_t kMostTitleLines = 4;

Words words_of(const TextLine& line) { return split(line.text, " ,;|\"'()[]{}"); }

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_hex_digit(char c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

bool starts_with_number(const TextLine& line) {
  const Words words = words_of(line);
  return !words.empty() && to_double(words[0]);
}

bool is_comment(const TextLine& line) {
  return words_of(line).empty() || line.text.starts_with(';') || line.text.starts_with("//");
}

[[noreturn]] void reject(const TextLine& line, std::string_view expected) {
  throw Error("line {}: found \"{}\"; expected {}", line.number, excerpt(line.text), expected);
}

// A spreadsheet may write 12 as 12.0.
std::optional<std::uint8_t> to_byte(std::string_view word) {
  const double value = to_double(word).value_or(-1);
  if (value < 0 || value > 255 || value != std::floor(value)) return std::nullopt;
  return static_cast<std::uint8_t>(value);
}

std::vector<Rgba8> read_decimal_rows(Lines lines, bool has_alpha) {
  std::vector<Rgba8> table;
  for (const TextLine& line : lines) {
    if (is_comment(line) || words_of(line)[0].starts_with('#')) continue;
    Words words = words_of(line);
    words.resize(4);
    const auto r = to_byte(words[0]), g = to_byte(words[1]), b = to_byte(words[2]);
    if (!r || !g || !b) reject(line, "red, green and blue, each from 0 to 255");
    table.push_back({*r, *g, *b, has_alpha ? to_byte(words[3]).value_or(255) : std::uint8_t{255}});
  }
  return table;
}

// With no header to say so, a fourth number may mean that the first is an index, or that a line has
// several colours. Only an alpha or the row's own number is harmless.
PaletteFile read_decimal_list(Lines lines) {
  double row = 0;
  for (const TextLine& line : lines) {
    if (is_comment(line) || !starts_with_number(line)) continue;
    Words words = words_of(line);
    words.resize(5);
    const std::optional<double> fourth = to_double(words[3]);
    const std::array harmless{0.0, 255.0, row, row + 1};
    if (fourth && (to_double(words[4]) || std::ranges::count(harmless, *fourth) == 0))
      reject(line, "only red, green and blue, one colour a line");
    ++row;
  }
  return from_color_table(read_decimal_rows(lines, false));
}

PaletteFile read_jasc(Lines lines) {
  if (lines.size() < 2)
    throw Error("the file is cut short: expected 0100 and the count after JASC-PAL");
  if (!starts_with_number(lines[0]) || words_of(lines[0]).size() != 1)
    reject(lines[0], "the version, 0100");
  const Words words = words_of(lines[1]);
  const double count = words.size() == 1 ? to_double(words[0]).value_or(-1) : -1;
  if (count < 0) reject(lines[1], "the number of colours");

  PaletteFile file = from_color_table(read_decimal_rows(lines.subspan(2), true));
  const auto found = static_cast<double>(file.colors.size());
  const std::string mismatch =
      fmt::format("line {}: the count is {}, and {} colours follow", lines[1].number, count, found);
  if (found < count) throw Error("{}; is the file cut short?", mismatch);
  if (found > count)
    file.warnings.push_back({Warning::Kind::kAssumed, mismatch + "; all were read"});
  return file;
}

PaletteFile read_gpl(Lines lines) {
  bool has_alpha = false;
  for (; !lines.empty() && !starts_with_number(lines[0]); lines = lines.subspan(1)) {
    const std::string text = to_lower(lines[0].text);
    if (!is_comment(lines[0]) && text.find_first_of("#:") == std::string::npos) break;
    has_alpha = has_alpha || (text.find("channels") < 2 && text.find("rgba") != std::string::npos);
  }
  return from_color_table(read_decimal_rows(lines, has_alpha));
}

std::string_view without_prefix(std::string_view word) {
  if (word.starts_with("0x") || word.starts_with("0X")) return word.substr(2);
  return word.starts_with('#') || word.starts_with('$') ? word.substr(1) : word;
}

bool is_hex_color(std::string_view word) {
  const std::string_view digits = without_prefix(word);
  return (digits.size() == 6 || digits.size() == 8) && std::ranges::all_of(digits, is_hex_digit);
}

bool is_mistyped_color(std::string_view word) {
  const std::string_view digits = without_prefix(word);
  const auto wrong = std::ssize(digits) - std::ranges::count_if(digits, is_hex_digit);
  return digits.size() >= 5 && digits.size() <= 9 &&
         wrong <= (std::ranges::any_of(digits, is_digit) ? 2 : 0);
}

// "#000", "black 000000" and "n/a,20,30" are neither a remark nor a title.
bool hides_color(const Words& words) {
  if (words[0].starts_with('#'))
    return words[0].size() > 3 && std::ranges::all_of(words[0].substr(1), is_hex_digit);
  const auto bytes =
      std::ranges::count_if(words, [](std::string_view word) { return to_byte(word).has_value(); });
  if (bytes >= 2 && bytes + 1 >= std::ssize(words)) return true;
  return std::ranges::any_of(words, [](std::string_view word) {
    return is_hex_color(word) && without_prefix(word).size() == 6;
  });
}

// Paint.NET puts alpha first, and CSS last. Most colours are opaque, which shows where it is.
std::vector<Rgba8> to_colors(const Words& digits) {
  int lead = 0;
  for (const std::string_view word : digits) {
    if (word.size() == 8)
      lead += int{to_lower(word).starts_with("ff")} - int{to_lower(word).ends_with("ff")};
  }
  std::vector<Rgba8> table;
  for (const std::string_view word : digits) {
    const bool alpha_first = word.size() == 8 && lead >= 0;
    table.push_back(with_alpha(from_hex(word.substr(alpha_first ? 2 : 0, 6)).value_or(kBlack),
                               to_int(word.substr(alpha_first ? 0 : 6, 2), 16).value_or(255)));
  }
  return table;
}

PaletteFile read_hex_list(Lines lines) {
  constexpr std::string_view kExpected = "a colour as rrggbb or aarrggbb";
  Words digits;
  for (const TextLine& line : lines) {
    if (is_comment(line)) continue;
    const Words words = words_of(line);
    const auto rest = std::ranges::find_if_not(words, is_hex_color);  // A name, or a remark.
    if (rest != words.end() && is_mistyped_color(*rest)) reject(line, kExpected);
    const bool is_remark =
        words[0].starts_with('#') &&
        (words[0].size() == 1 || !std::ranges::all_of(words[0].substr(1), is_hex_digit));
    if (rest == words.begin() && !is_remark) reject(line, kExpected);
    std::transform(words.begin(), rest, std::back_inserter(digits), without_prefix);
  }
  PaletteFile file = from_color_table(to_colors(digits));
  file.format = !digits.empty() && digits[0].size() == 8 ? "paintnet" : "hex";
  return file;
}

PaletteFile named(std::string_view format, PaletteFile file) {
  file.format = format;
  return file;
}

template <class Format>
Bytes write_lines(std::string text, const Palette& palette, Format format) {
  for (int index = 0; index < palette.size(); ++index) text += format(palette[index], index);
  return to_bytes(text);
}

}  // namespace

bool is_text_palette(ByteView bytes) try {
  std::size_t titles = 0;
  for (const TextLine& line : lines_of(decode_text(bytes))) {
    if (is_comment(line)) continue;
    const Words words = words_of(line);
    const std::string first = to_lower(words[0]);
    if (first == "jasc-pal" || first == "gimp" || is_hex_color(first) ||
        (words.size() >= 3 && to_double(first) && to_double(words[1])))
      return true;
    if (!first.starts_with('#') && ++titles > kMostTitleLines) break;
  }
  return false;
} catch (const Error&) {
  return false;  // Bare colours can begin like UTF-16.
}

PaletteFile decode_text_palette(std::string_view text) {
  const std::vector<TextLine> lines = lines_of(text);
  std::size_t titles = 0;
  for (std::size_t i = 0; i < lines.size() && titles <= kMostTitleLines; ++i) {
    if (is_comment(lines[i])) continue;
    const Words words = words_of(lines[i]);
    const Lines from_here = Lines(lines).subspan(i);
    const std::string first = to_lower(words[0]);
    if (first == "jasc-pal") return named("jasc", read_jasc(from_here.subspan(1)));
    if (first == "gimp" && words.size() == 2 && to_lower(words[1]) == "palette") {
      return named("gpl", read_gpl(from_here.subspan(1)));
    }
    if (is_hex_color(first)) return read_hex_list(from_here);
    if (words.size() >= 3 && to_double(first) && to_double(words[1]))
      return named("decimal", read_decimal_list(from_here));
    if (is_mistyped_color(first)) return read_hex_list(from_here);
    if (words.size() == 1 && to_double(first)) reject(lines[i], "a colour, or JASC-PAL before it");
    if (hides_color(words))
      reject(lines[i], "a line that starts with a colour, as rrggbb or R G B");
    if (!first.starts_with('#')) ++titles;
  }
  if (lines.empty()) throw Error("the file is blank; expected a palette");
  reject(lines[0], "a palette: JASC-PAL, GIMP Palette, colours as rrggbb, or 768 bytes of R, G, B");
}

Bytes encode_jasc(const Palette& palette) {
  return write_lines(
      fmt::format("JASC-PAL\r\n0100\r\n{}\r\n", palette.size()), palette,
      [](Srgb8 c, int /*index*/) { return fmt::format("{} {} {}\r\n", c.r, c.g, c.b); });
}

// Aseprite skips a colour that has no name.
Bytes encode_gpl(const Palette& palette) {
  return write_lines("GIMP Palette\nName: palkiln\nColumns: 16\n#\n", palette,
                     [](Srgb8 c, int index) {
                       return fmt::format("{:3} {:3} {:3}\tIndex {}\n", c.r, c.g, c.b, index);
                     });
}

Bytes encode_hex_list(const Palette& palette) {
  return write_lines("", palette, [](Srgb8 c, int /*index*/) { return to_hex(c) + '\n'; });
}

Bytes encode_paint_net(const Palette& palette) {
  return write_lines("; paint.net Palette File\r\n", palette,
                     [](Srgb8 c, int /*index*/) { return "FF" + to_upper(to_hex(c)) + "\r\n"; });
}

}  // namespace palkiln
