// Reading palettes from text:
//   JASC        "JASC-PAL", "0100", the count, then "R G B" and perhaps alpha
//   GIMP        "GIMP Palette", "Name:" and the like, "#" comments, then "R G B" and perhaps a name
//   hex         "rrggbb" or "#rrggbbaa", and perhaps a name
//   Paint.NET   ";" comments, then "AARRGGBB"
//   decimal     "R G B", and perhaps a name
// People edit these and pass them through spreadsheets, so any separator, quote or letter case is
// taken, and so is a title. The first colour settles the form of a line, and every later line must
// have that form or be a comment: skipping a mistyped colour would move every index after it.
#include "palkiln/base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "palkiln/base/json.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/text_file.h"
#include "palkiln/palette/range_names.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

using Lines = std::span<const TextLine>;
using Words = std::vector<std::string_view>;

constexpr std::size_t kMostTitleLines = 4;

Words words_of(const TextLine& line) { return split(line.text, " ,;|\"'()[]{}"); }

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
bool is_hex_digit(char c) { return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
bool is_number(std::string_view word) { return to_double(word).has_value(); }

std::size_t leading_numbers(const Words& words) {
  return std::ranges::find_if_not(words, is_number) - words.begin();
}

// ";20;30" is no comment, but a spreadsheet's row with its first cell empty.
bool is_comment(const TextLine& line) {
  const Words words = words_of(line);
  const bool is_row = line.text.starts_with(';') && std::ranges::count(line.text, ';') > 1 &&
                      leading_numbers(words) > 1;
  return words.empty() || (line.text.starts_with(';') && !is_row) || line.text.starts_with("//");
}

[[noreturn]] void reject(const TextLine& line, std::string_view expected) {
  throw Error("line {}: found \"{}\"; expected {}", line.number, excerpt(line.text), expected);
}

std::string_view without_prefix(std::string_view word) {
  if (word.starts_with("0x") || word.starts_with("0X")) return word.substr(2);
  return word.starts_with('#') || word.starts_with('$') ? word.substr(1) : word;
}

bool has_prefix(std::string_view word) { return without_prefix(word).size() != word.size(); }

bool is_hex_color(std::string_view word) {
  const std::string_view digits = without_prefix(word);
  return (digits.size() == 6 || digits.size() == 8) && std::ranges::all_of(digits, is_hex_digit);
}

// True of "fff", "#fffffg" and "ffOO12", and not of "Faded" or "#Colors".
bool resembles_hex_color(std::string_view word) {
  const std::string_view digits = without_prefix(word);
  const auto wrong = std::ssize(digits) - std::ranges::count_if(digits, is_hex_digit);
  const int slack = digits.size() < 5 ? 0 : std::ranges::any_of(digits, is_digit) ? 2 : 1;
  const bool is_word = !has_prefix(word) && wrong > 0 && std::ranges::none_of(digits, is_digit) &&
                       digits.size() != 6;
  return digits.size() >= 3 && digits.size() <= 9 && wrong <= slack && !is_word;
}

// Decimal rows.

// A spreadsheet may write 12 as 12.0.
std::optional<std::uint8_t> to_byte(std::string_view word) {
  const double value = to_double(word).value_or(-1);
  if (value < 0 || value > 255 || value != std::floor(value)) return std::nullopt;
  return static_cast<std::uint8_t>(value);
}

// With `hash_is_comment`, the format defines "#" as the start of a comment, whatever follows.
// Without it, a line that starts with "#" and looks like a colour is an error.
std::vector<Rgba8> read_decimal_rows(Lines lines, bool has_alpha, bool hash_is_comment) {
  std::vector<Rgba8> entries;
  for (const TextLine& line : lines) {
    if (is_comment(line)) continue;
    Words words = words_of(line);
    const bool looks_like_color =
        is_hex_color(words[0]) ||
        (words.size() > 2 && is_number(words[1]) && is_number(words[2]) && words[0] != "#");
    if (words[0].starts_with('#') && (hash_is_comment || !looks_like_color)) continue;
    words.resize(4);
    const auto r = to_byte(words[0]), g = to_byte(words[1]), b = to_byte(words[2]);
    if (!r || !g || !b) reject(line, "red, green and blue, each from 0 to 255");
    entries.push_back(
        {*r, *g, *b, has_alpha ? to_byte(words[3]).value_or(255) : std::uint8_t{255}});
  }
  return entries;
}

// In a list without a header, a fourth number may mean that the first is an index, or that a line
// has several colours. A fourth number is harmless only if it is an alpha of 0 or 255, or the row's
// own number. If the first row has a fourth number, every row must.
PaletteFile read_decimal_list(Lines lines) {
  const std::size_t form = leading_numbers(words_of(lines[0]));
  double row = 0;
  for (const TextLine& line : lines) {
    const Words words = words_of(line);
    const std::size_t numbers = is_comment(line) ? 0 : leading_numbers(words);
    if (numbers < 3) continue;
    const std::array harmless{0.0, 255.0, row, row + 1};
    if (numbers > 4 || (numbers == 4 && std::ranges::count(harmless, to_double(words[3])) == 0))
      reject(line, "only red, green and blue, one colour a line");
    if (numbers < form)
      reject(line, fmt::format("{} numbers, as on line {}", form, lines[0].number));
    ++row;
  }
  return from_color_table(read_decimal_rows(lines, false, false));
}

PaletteFile read_jasc(Lines lines) {
  if (lines.size() < 2)
    throw Error("the file is cut short: expected 0100 and the count after JASC-PAL");
  if (words_of(lines[0]).size() != 1 || !is_number(words_of(lines[0])[0]))
    reject(lines[0], "the version, 0100");
  const Words words = words_of(lines[1]);
  const double count = words.size() == 1 ? to_double(words[0]).value_or(-1) : -1;
  if (count < 0) reject(lines[1], "the number of colours");

  PaletteFile file = from_color_table(read_decimal_rows(lines.subspan(2), true, false));
  const auto found = static_cast<double>(file.colors.size());
  const std::string mismatch =
      fmt::format("line {}: the count is {}, and {} colours follow", lines[1].number, count, found);
  if (found < count) throw Error("{}; is the file cut short?", mismatch);
  if (found > count)
    file.warnings.push_back({Warning::Kind::kAssumed, mismatch + "; all were read"});
  return file;
}

// True of a line such as "Name: Dusk". A mistyped row of numbers does not pass, since it has no
// word of letters before its first colon.
bool is_gpl_header(std::string_view text) {
  const std::string_view key = trimmed(text.substr(0, text.find(':')));
  return key.size() < text.size() && key.size() > 1 && std::ranges::none_of(key, is_digit) &&
         std::ranges::any_of(key, is_letter);
}

// The rest of a row after its numbers, fit to name a ramp. Empty for a name that a program made up,
// such as "Untitled". A result that ends in "[" tells `read_labels` to keep the name whole,
// whatever digits it ends in.
std::string name_in(const TextLine& line, std::size_t numbers) {
  const Words words = words_of(line);
  if (words.size() <= numbers) return {};
  std::string name =
      as_valid_utf8(printable(line.text.substr(words[numbers].data() - line.text.data())));
  const bool is_made_up =
      has_word("untitled index color colour swatch", to_lower(words[numbers])) ||
      is_hex_color(words[numbers]);
  // palkiln itself names entries with kUnusedLabel, or as "stone[3]".
  if (name == kUnusedLabel) return name + '[';
  if (const std::string ramp = name.substr(0, name.find('['));
      name.ends_with(']') && is_range_name(ramp))
    return ramp + '[';
  std::ranges::replace_if(
      name, [](char c) { return std::string_view(",:+=[]").find(c) != std::string_view::npos; },
      ' ');
  name = trimmed(name);
  return is_made_up ? "" : is_range_name(name) ? name : "color " + name;
}

// Neighbours whose names differ only in a last number, as "stone 1" and "stone 2", are one ramp.
std::vector<std::string> read_labels(Lines lines, std::size_t numbers) {
  std::vector<std::string> names;
  for (const TextLine& line : lines) {
    if (!is_comment(line) && !words_of(line)[0].starts_with('#'))
      names.push_back(name_in(line, numbers));
  }
  const auto stem = [&](std::size_t i) {
    return i < names.size() ? names[i].substr(0, names[i].find_last_not_of("0123456789 _-#.") + 1)
                            : "";
  };
  std::vector<std::string> labels = names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (is_range_name(stem(i)) && (stem(i) == stem(i - 1) || stem(i) == stem(i + 1)))
      labels[i] = stem(i);
    if (!is_range_name(labels[i])) labels[i].clear();
    if (names[i].ends_with('[')) labels[i] = names[i].substr(0, names[i].size() - 1);
  }
  return labels;
}

PaletteFile read_gpl(Lines lines) {
  bool has_alpha = false;
  for (; !lines.empty(); lines = lines.subspan(1)) {
    const std::string text = to_lower(lines[0].text);
    if (!is_comment(lines[0]) && !words_of(lines[0])[0].starts_with('#') && !is_gpl_header(text))
      break;
    has_alpha = has_alpha || (text.find("channels") < 2 && text.find("rgba") != std::string::npos);
  }
  PaletteFile file = from_color_table(read_decimal_rows(lines, has_alpha, true));
  file.labels = read_labels(lines, has_alpha ? 4 : 3);
  return file;
}

// Hex lists.

struct HexColor {
  std::string_view word;
  const TextLine* line;
};

// In a colour of eight digits that starts with "#", alpha comes last, as in CSS. Without the "#",
// alpha comes first, as in Paint.NET, unless more colours end in "ff" than start with it.
std::vector<Rgba8> to_colors(std::span<const HexColor> colors) {
  const auto count = [&](auto test) {
    return std::ranges::count_if(
        colors, [&](HexColor color) { return test(to_lower(without_prefix(color.word))); });
  };
  const auto opaque_first =
      count([](const std::string& digits) { return digits.starts_with("ff"); });
  const auto opaque_last = count([](const std::string& digits) { return digits.ends_with("ff"); });
  const bool has_alpha = without_prefix(colors[0].word).size() == 8;
  const bool is_css = colors[0].word.starts_with('#');
  if (has_alpha && is_css && opaque_first == std::ssize(colors) &&
      opaque_first > 2 * opaque_last + 2)
    reject(*colors[0].line, "alpha last after #, as #rrggbbaa; for aarrggbb leave out the #");

  const bool alpha_first = has_alpha && !is_css && opaque_first >= opaque_last;
  std::vector<Rgba8> entries;
  for (const HexColor& color : colors) {
    const std::string_view digits = without_prefix(color.word);
    entries.push_back(with_alpha(from_hex(digits.substr(alpha_first ? 2 : 0, 6)).value_or(kBlack),
                                 to_int(digits.substr(alpha_first ? 0 : 6, 2), 16).value_or(255)));
  }
  return entries;
}

// True if a line that starts with `word` is a comment. In a list whose colours start with "#", a
// comment needs a space after its "#".
bool is_hex_comment(std::string_view word, bool colors_have_hash) {
  return word.starts_with('#') && (word.find_first_not_of('#') == std::string_view::npos ||
                                   (!colors_have_hash && !resembles_hex_color(word)));
}

// A list has a colour and perhaps a name on each line, or else only colours, several to a line.
// "ff0000 facade" could be either, so a list is taken to have several colours a line only if its
// first line shows that: by a prefix or a digit in the second word, or by a third colour.
bool has_several_a_line(Lines lines) {
  const Words first = words_of(lines[0]);
  if (first.size() < 2 || !std::ranges::all_of(first, is_hex_color)) return false;
  return has_prefix(first[1]) ||
         (!has_prefix(first[0]) && (first.size() > 2 || std::ranges::any_of(first[1], is_digit)));
}

PaletteFile read_hex_list(Lines lines) {
  const std::string_view first_color = words_of(lines[0])[0];
  const std::size_t length = without_prefix(first_color).size();
  const bool has_several = has_several_a_line(lines);
  const std::string expected =
      fmt::format("{} of {} hex digits, as on line {}", has_several ? "only colours" : "one colour",
                  length, lines[0].number);

  std::vector<HexColor> colors;
  for (const TextLine& line : lines) {
    if (is_comment(line)) continue;
    Words words = words_of(line);
    if (is_hex_comment(words[0], first_color.starts_with('#'))) continue;
    if (!has_several && words.size() > 1 && is_hex_color(words[1]) &&
        (has_prefix(words[1]) || !has_prefix(words[0])))
      reject(line, expected);
    if (!has_several) words.resize(1);
    for (const std::string_view word : words) {
      if (word == "#" || word.starts_with("//")) break;
      if (!is_hex_color(word) || without_prefix(word).size() != length) reject(line, expected);
      colors.push_back({word, &line});
    }
  }
  PaletteFile file = from_color_table(to_colors(colors));
  file.format = length == 8 ? "paintnet" : "hex";
  return file;
}

// Telling the forms apart.

enum class Form { kNone, kJasc, kGpl, kHex, kDecimal };

Form form_that_starts_with(const Words& words) {
  const std::string first = to_lower(words[0]);
  if (first == "jasc-pal") return Form::kJasc;
  if (first == "gimp" && words.size() == 2 && to_lower(words[1]) == "palette") return Form::kGpl;
  if (is_hex_color(first)) return Form::kHex;
  return words.size() >= 3 && leading_numbers(words) >= 2 ? Form::kDecimal : Form::kNone;
}

// The file's form, the line that shows it, and the titles and "#" comments before that line.
struct Opening {
  Form form = Form::kNone;
  Lines rest;
  std::vector<const TextLine*> skipped;
};

Opening find_opening(Lines lines) {
  Opening opening;
  for (std::size_t titles = 0; !lines.empty() && titles <= kMostTitleLines;
       lines = lines.subspan(1)) {
    if (is_comment(lines[0])) continue;
    const Words words = words_of(lines[0]);
    opening.form = form_that_starts_with(words);
    opening.rest = lines;
    if (opening.form != Form::kNone) break;
    opening.skipped.push_back(lines.data());
    if (!words[0].starts_with('#')) ++titles;
  }
  return opening;
}

// Throws if a line that was skipped as a title looks like a mistyped first colour, as "fff", "black
// 000000" and "n/a,0,0,Black" do.
void check_is_title(const TextLine& line, const Opening& opening) {
  if (opening.form == Form::kJasc || opening.form == Form::kGpl) return;
  const Words words = words_of(line);
  if (words[0].find_first_not_of('#') == std::string_view::npos) return;
  const auto is_byte = [](std::string_view word) { return to_byte(word).has_value(); };
  const auto is_rgb = [](std::string_view word) {
    return is_hex_color(word) && without_prefix(word).size() == 6;
  };
  const bool is_shaped_like_color =
      opening.form == Form::kHex && words.size() == 1 &&
      words[0].size() == words_of(opening.rest[0])[0].size() &&
      (has_prefix(words[0]) || std::ranges::count_if(words[0], is_digit) > 2);
  if (words.size() == 1 && is_number(words[0])) reject(line, "a colour, or JASC-PAL before it");
  if (is_shaped_like_color || resembles_hex_color(words[0]) ||
      (!words[0].starts_with('#') && std::ranges::any_of(words, is_rgb)) ||
      std::count_if(words.begin(), words.begin() + std::min<std::size_t>(words.size(), 4),
                    is_byte) >= 2)
    reject(line, "a line that starts with a colour, as rrggbb or R G B");
}

PaletteFile named(std::string_view format, PaletteFile file) {
  file.format = format;
  return file;
}

}  // namespace

bool is_text_palette(ByteView bytes) try {
  const std::string text = decode_text(bytes);
  // The bytes of a raw palette can spell a line of text by chance, but they are full of control
  // codes.
  const auto codes = std::ranges::count_if(
      text, [](char c) { return c > 0 && c < ' ' && (c < '\t' || c > '\r'); });
  return (codes < 8 || !is_raw_palette(bytes)) && find_opening(lines_of(text)).form != Form::kNone;
} catch (const Error&) {
  return false;  // A raw palette can begin like UTF-16.
}

PaletteFile decode_text_palette(std::string_view text) {
  const std::vector<TextLine> lines = lines_of(text);
  if (lines.empty()) throw Error("the file is blank; expected a palette");
  const Opening opening = find_opening(lines);
  for (const TextLine* line : opening.skipped) check_is_title(*line, opening);
  if (opening.form == Form::kNone)
    reject(lines[0],
           "a palette: JASC-PAL, GIMP Palette, colours as rrggbb, or 768 bytes of R, G, B");
  if (opening.form == Form::kJasc) return named("jasc", read_jasc(opening.rest.subspan(1)));
  if (opening.form == Form::kGpl) return named("gpl", read_gpl(opening.rest.subspan(1)));

  PaletteFile file = opening.form == Form::kHex ? read_hex_list(opening.rest)
                                                : named("decimal", read_decimal_list(opening.rest));
  // A first colour written as a word, such as "black", looks like a title. The only sign of that
  // mistake is a palette that comes out one short of a power of two.
  if (const std::size_t count = file.colors.size();
      !opening.skipped.empty() && count > 8 && std::has_single_bit(count + 1)) {
    file.warnings.push_back({Warning::Kind::kAssumed,
                             fmt::format("line {} was taken for a title, which leaves {} colours",
                                         opening.skipped.back()->number, count)});
  }
  return file;
}

}  // namespace palkiln
