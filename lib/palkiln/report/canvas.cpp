#include "palkiln/report/canvas.h"

#include <string>

#include "palkiln/base/embedded.h"

namespace palkiln {
namespace {

constexpr Size kGlyph{5, 9};
constexpr char kDelta = 0x7f;

// font.txt draws the characters from 32 on, in bands of 16 with a blank line after each.
bool is_inked(char character, int x, int y) {
  constexpr int kLine = 16 * (kGlyph.width + 1);
  constexpr int kBand = kGlyph.height * kLine + 1;
  static const ByteView kFont = embedded_file("lib/palkiln/report/font.txt");
  const int number = character - ' ';
  return kFont[number / 16 * kBand + y * kLine + number % 16 * (kGlyph.width + 1) + x] == '#';
}

std::string glyphs_of(std::string_view text) {
  std::string glyphs;
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<std::uint8_t>(text[0]);
    const bool continues_a_character = (byte & 0xc0) == 0x80;
    if (text.starts_with("Δ")) {
      glyphs += kDelta;
    } else if (!continues_a_character) {
      glyphs += byte >= ' ' && byte <= '~' ? text[0] : '?';
    }
  }
  return glyphs;
}

}  // namespace

RgbaImage blank_sheet(Size size) {
  RgbaImage sheet(size, with_alpha(kPaper));
  sheet.has_alpha = false;
  return sheet;
}

void fill(RgbaImage& canvas, Rect area, Srgb8 color) {
  for (int y = std::max(area.y, 0); y < std::min(area.bottom(), canvas.height); ++y) {
    for (int x = std::max(area.x, 0); x < std::min(area.right(), canvas.width); ++x) {
      canvas.at(x, y) = with_alpha(color);
    }
  }
}

void draw_enlarged(RgbaImage& canvas, Point corner, const Raster<Rgba8>& picture, int zoom,
                   int alpha_threshold) {
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Rgba8 pixel = picture.at(x, y);
      const Srgb8 backdrop = rgb((x / 4 + y / 4) % 2 == 0 ? 0x38383c : 0x303034);
      fill(canvas, {corner.x + x * zoom, corner.y + y * zoom, zoom, zoom},
           pixel.a < alpha_threshold ? backdrop : pixel.rgb());
    }
  }
}

void draw_text(RgbaImage& canvas, Point corner, std::string_view text, Srgb8 color, int scale) {
  for (const char glyph : glyphs_of(text)) {
    for (int y = 0; y < kGlyph.height; ++y) {
      for (int x = 0; x < kGlyph.width; ++x) {
        if (!is_inked(glyph, x, y)) continue;
        fill(canvas, {corner.x + x * scale, corner.y + y * scale, scale, scale}, color);
      }
    }
    corner.x += kCharacter.width * scale;
  }
}

}  // namespace palkiln
