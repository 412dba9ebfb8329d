#include "palkiln/formats/palettes/palette_file.h"
#include "support/expect.h"

namespace palkiln {
namespace {

using testing::ElementsAre;

std::vector<std::string> colors_in(std::string_view text) {
  std::vector<std::string> colors;
  for (const Srgb8 color : decode_palette(as_bytes(text)).colors) colors.push_back(to_hex(color));
  return colors;
}

TEST(TextPalette, EachFormReads) {
  for (const char* text :
       {"#ff0000ff\n#ff8800ff\n", "ffff0000\nffff8800\n", "ff0000 red\nff8800 orange 2\n",
        "#ff0000 facade\n# Warm\n#ff8800\n", "#ff0000, #ff8800", "ff0000 ff8800\n",
        "#Colors\nff0000\n#warm\nff8800\n", "r,g,b,name\n255,0,0,Red\n255,136,0,Orange\n",
        "GIMP Palette\nName: Закат\n255 0 0 Красный\n255 136 0 Оранжевый\n",
        "GIMP Palette\n255 0 0 สีแดงเข้มมาก\n#ffffff\n255 136 0 だいだい色\n"})
    EXPECT_THAT(colors_in(text), ElementsAre("ff0000", "ff8800")) << text;
}

TEST(TextPalette, ALineOfAnotherFormIsAnErrorAndNeverSkipped) {
  struct Fault {
    const char* text;
    int line;
  };
  for (const Fault& fault : std::initializer_list<Fault>{
           {"#000000\n#fffffg\n#111111\n", 2},
           {"#000000\n#zzzzzz\n#111111\n", 2},
           {"#000000\n#fff\n", 2},
           {"000000\n#fffffg\n111111\n", 2},
           {"#fffffg\n#000000\n", 1},
           {"fff\n000000\n", 1},
           {"fffffg\n000000\n", 1},
           {"000000\n1111111f\n", 2},
           {"ff0000 facade\n", 1},
           {"000000\n111111 222222\n", 2},
           {"#ff000000\n#ff111111\n#ff222222\n#ff333333\n", 1},
           {"GIMP Palette\nO 0 0 #000000\n1 2 3\n", 2},
           {"GIMP Palette\nO 0 0 Note: dark\n1 2 3\n", 2},
           {"n/a,0,0,Black\n1,2,3,Dark\n", 1},
           {"1;2;3\n;5;6\n", 2},
           {"1,2,3,255\n4,,6,255\n", 2},
           {"1 2 3\n#040506\n", 2},
           {"1,2,3\n#N/A,5,6\n", 2},
       })
    EXPECT_ERROR(colors_in(fault.text), fmt::format("line {}:", fault.line)) << fault.text;
}

TEST(TextPalette, ATitleThatLeavesThePaletteOneShortIsMentioned) {
  std::string text = "black\n";
  for (int i = 1; i < 16; ++i) text += fmt::format("{:06x}\n", i);
  EXPECT_EQ(decode_palette(as_bytes(text)).warnings.size(), 1);
  EXPECT_EQ(decode_palette(as_bytes(text + "ffffff")).warnings.size(), 0);
}

}  // namespace
}  // namespace palkiln
