#include "palkiln/report/swatches.h"

#include <fmt/format.h>

#include "palkiln/color/oklab.h"
#include "palkiln/report/canvas.h"

namespace palkiln {
namespace {

constexpr int kColumns = 16;

std::string_view role_of(const Palette& palette, std::uint8_t index) {
  if (index == palette.transparent) return "key";
  if (palette.fullbright.contains(index)) return "glows";
  if (palette.reserved.contains(index)) return "reserved";
  if (palette.spare.contains(index)) return "spare";
  return palette.excluded.contains(index) ? "excluded" : "";
}

// A long ramp goes on in further rows, which have no name.
std::vector<Ramp> rows_of(const Palette& palette) {
  const int most = palette.ramps.empty() ? kColumns : 2 * kColumns;
  std::vector<Ramp> rows;
  for (const Ramp& ramp :
       palette.ramps.empty() ? std::vector<Ramp>{{"", 0, palette.size()}} : palette.ramps) {
    for (int done = 0; done < ramp.length; done += most)
      rows.push_back(
          {done == 0 ? ramp.name : "", ramp.first + done, std::min(most, ramp.length - done)});
  }
  return rows;
}

int longest_name(const Palette& palette) {
  std::size_t longest = 0;
  for (const Ramp& ramp : palette.ramps) longest = std::max(longest, ramp.name.size() + 1);
  return static_cast<int>(std::min<std::size_t>(longest, 32));
}

}  // namespace

Srgb8 ink_on(Srgb8 background) { return to_oklab(background).l > 0.6 ? kBlack : kWhite; }

std::string swatches_as_text(const Palette& palette, bool in_color) {
  std::string text;
  for (const Ramp& row : rows_of(palette)) {
    text += fmt::format("{:{}}", row.name, longest_name(palette));
    if (!in_color) text += fmt::format("{:>3}:", row.first);
    for (const int index : row.entries().indices()) {
      const Srgb8 c = palette[index];
      text += !in_color ? ' ' + to_hex(c)
                        : fmt::format("\x1b[48;2;{};{};{}m\x1b[{}m {:>3}{}\x1b[0m", c.r, c.g, c.b,
                                      ink_on(c) == kBlack ? 30 : 97, index,
                                      index == palette.transparent ? '*' : ' ');
    }
    text += '\n';
  }
  return text;
}

RgbaImage draw_swatch_sheet(const Palette& palette, std::string_view title) {
  constexpr int kCell = 60;
  constexpr int kMargin = 12, kTop = 40;
  const std::vector<Ramp> rows = rows_of(palette);
  const int left = kMargin + 2 * kCharacter.width * longest_name(palette);
  const int columns = std::max(kColumns, std::ranges::max(rows, {}, &Ramp::length).length);
  RgbaImage sheet = blank_sheet(
      {left + columns * kCell + kMargin, kTop + static_cast<int>(rows.size()) * kCell + kMargin});
  draw_text(sheet, {kMargin, kMargin}, title, kFaintInk);
  for (int y = kTop; const Ramp& row : rows) {
    draw_text(sheet, {kMargin, y + kCell / 2 - kCharacter.height}, row.name, kInk);
    for (const int index : row.entries().indices()) {
      const Point at{left + (index - row.first) * kCell, y};
      const Srgb8 ink = ink_on(palette[index]);
      fill(sheet, {at.x, at.y, kCell - 1, kCell - 1}, palette[index]);
      draw_text(sheet, at + Point{4, 4}, std::to_string(index), ink);
      draw_text(sheet, at + Point{4, kCell - 25}, role_of(palette, index), ink, 1);
      draw_text(sheet, at + Point{4, kCell - 13}, to_hex(palette[index]), ink, 1);
    }
    y += kCell;
  }
  return sheet;
}

}  // namespace palkiln
