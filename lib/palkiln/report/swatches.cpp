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
  return palette.excluded.contains(index) ? "excluded" : "";
}

}  // namespace

Srgb8 ink_on(Srgb8 background) { return to_oklab(background).l > 0.6 ? kBlack : kWhite; }

std::string swatches_as_text(const Palette& palette, bool in_color) {
  std::string text;
  for (int index = 0; index < palette.size(); ++index) {
    const Srgb8 c = palette[index];
    if (in_color) {
      text += fmt::format("\x1b[48;2;{};{};{}m\x1b[{}m {:>3}{}\x1b[0m", c.r, c.g, c.b,
                          ink_on(c) == kBlack ? 30 : 97, index,
                          index == palette.transparent ? '*' : ' ');
    } else {
      text += (index % kColumns == 0 ? fmt::format("{:>3}: ", index) : " ") + to_hex(c);
    }
    if ((index + 1) % kColumns == 0 || index + 1 == palette.size()) text += '\n';
  }
  return text;
}

RgbaImage draw_swatch_sheet(const Palette& palette, std::string_view title) {
  constexpr int kCell = 60;
  constexpr Point kCorner{12, 40};
  const int rows = (palette.size() + kColumns - 1) / kColumns;
  RgbaImage sheet =
      blank_sheet({2 * kCorner.x + kColumns * kCell, kCorner.y + rows * kCell + kCorner.x});
  draw_text(sheet, {kCorner.x, kCorner.x}, title, kFaintInk);
  for (int index = 0; index < palette.size(); ++index) {
    const Point at = kCorner + Point{index % kColumns * kCell, index / kColumns * kCell};
    const Srgb8 ink = ink_on(palette[index]);
    fill(sheet, {at.x, at.y, kCell - 1, kCell - 1}, palette[index]);
    draw_text(sheet, at + Point{4, 4}, std::to_string(index), ink);
    draw_text(sheet, at + Point{4, kCell - 25}, role_of(palette, index), ink, 1);
    draw_text(sheet, at + Point{4, kCell - 13}, to_hex(palette[index]), ink, 1);
  }
  return sheet;
}

}  // namespace palkiln
