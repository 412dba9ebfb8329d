#include "palkiln/palkiln.h"

#include "palkiln/platform/files.h"
#include "support/expect.h"
#include "support/samples.h"
#include "support/scratch.h"

namespace palkiln {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

using Library = InScratchFolder;

TEST_F(Library, RefusesPicturesOfTheWrongShape) {
  const auto save = [&](const Texture& texture) { save_texture("a.tex", texture, desert()); };
  EXPECT_ERROR(save({}), "no picture");

  Texture texture(IndexedImage(Size{8, 8}));
  EXPECT_ERROR(texture.add_layer({texture.image(), IndexedImage(Size{4, 4})}), "2 levels");
  texture.add_layer({texture.image()});
  EXPECT_ERROR(save_texture("a.png", texture, desert()), "png holds one picture");
  texture.add_layer({IndexedImage(Size{4, 4})});
  EXPECT_ERROR(save(texture), "4x4 with 16 pixels; expected 8x8");
  EXPECT_FALSE(file_status("a.tex"));

  RgbaImage hollow;
  hollow.width = hollow.height = 2;
  EXPECT_ERROR(Converter(desert()).convert(hollow), "2x2 with 0 pixels");
}

TEST_F(Library, SavesAMaskAsThePalettesTransparentIndex) {
  IndexedImage image = indexed({3, 1}, {7, 8, 9});
  image.make_hole(0, 0);
  image.set(0, 0, 6);
  EXPECT_FALSE(has_holes(image));

  image.make_hole(1, 0);
  save_texture("a.raw", Texture(image), desert());
  EXPECT_THAT(read_file("a.raw"), ElementsAre(6, 255, 9));
}

TEST_F(Library, PassesOnWarnings) {
  write_file_atomically("dark.pal", Bytes(768, 20));
  Warnings warnings;
  open_palette("dark.pal", {}, &warnings);
  ASSERT_THAT(warnings, ElementsAre(Field(&Warning::kind, Warning::Kind::kAssumed)));
  EXPECT_THAT(warnings[0].text, HasSubstr("6-bit"));
  EXPECT_EQ(warnings[0].file, "dark.pal");
}

TEST_F(Library, MessagesNameFieldsAndNotFlags) {
  EXPECT_ERROR(Converter(desert(), {.scale = Size{8, 8}, .pixel_aspect = 1.2}),
               "so `pixel_aspect` would do nothing");
  EXPECT_ERROR(make_colormap(desert(), {.shade_into = {{}}}), "`shade_into`");
  Warnings warnings;
  Converter(desert()).convert_to_texture(RgbaImage({2, 2}, {9, 9, 9, 1}), {}, &warnings);
  EXPECT_THAT(warnings.at(0).text, HasSubstr("lower `alpha_threshold` to"));
}

TEST_F(Library, ConvertsInMemoryWithEveryOption) {
  const Palette palette{.colors = {kBlack, kWhite, rgb(0xf0f0f0), kKeyPink},
                        .transparent = 3,
                        .fullbright = IndexSet::range(2, 2)};
  RgbaImage image(Size{4, 4}), glow(Size{4, 4});
  for (const Point at : {Point{1, 2}, Point{2, 2}}) image.at(at.x, at.y) = with_alpha(kWhite);
  glow.at(2, 2) = with_alpha(kWhite);
  const Converter converter(palette, {.origin = Anchor::kBottomCenter, .trim = true, .mips = 2});
  const Texture texture = converter.convert_to_texture(image, glow);
  EXPECT_THAT(texture.image().pixels, ElementsAre(1, 2));
  EXPECT_EQ(texture.image().origin, (Point{1, 2}));
  EXPECT_EQ(texture.image().transparent, 3);
  EXPECT_EQ(texture.level_count(), 2);
  EXPECT_EQ(Converter(palette).convert_bytes(texture_to_bytes(texture, palette)).image(),
            texture.image());
  EXPECT_EQ(Converter(palette, {.scale = Size{8, 2}}).convert(image).size(), (Size{8, 2}));
  EXPECT_ERROR(Converter(palette, {.scale = 0.0}), "scale");
}

TEST_F(Library, DecodesAndEncodesInMemory) {
  const Texture texture(indexed({2, 1}, {7, 255}, 255));
  EXPECT_THAT(texture_to_bytes(texture, desert(), "raw", {.raw_header = RawHeader::kU16}),
              ElementsAre(2, 0, 1, 0, 7, 255));
  const RgbaImage image =
      image_from_bytes(Bytes{7, 255}, desert(), {.input_format = "raw", .input_size = Size{2, 1}});
  EXPECT_EQ(image.at(0, 0), with_alpha(desert()[7]));
  EXPECT_EQ(image.at(1, 0).a, 0);
  EXPECT_EQ(as_text(palette_to_bytes({{kBlack, kKeyPink}}, "hex")), "000000\nff00ff\n");
  EXPECT_EQ(palette_from_bytes(as_bytes("000000\nff00ff\n")).transparent, 1);
}

TEST_F(Library, SavesPalettesAndColormaps) {
  const Colormap table = make_colormap(desert(), {.shades = 4});
  save_palette("a.gpl", desert());
  save_colormap("a.bin", table, desert());
  save_colormap("a.png", table, desert());
  EXPECT_TRUE(as_text(read_file("a.gpl")).starts_with("GIMP Palette"));
  EXPECT_EQ(open_palette("a.gpl"), desert());
  EXPECT_EQ(read_file("a.bin"), table.pixels);
  EXPECT_EQ(open_colormap("a.png"), table);
  EXPECT_EQ(make_engine_colormap_file(desert(), Engine::kDoom).size(), 34 * 256);
  EXPECT_ERROR(colormap_to_bytes(table, desert(), "gif"), "expected raw, png");
}

TEST_F(Library, RefusesToSaveARampPastThePalettesEnd) {
  Palette palette{{kBlack, kKeyPink}};
  palette.ramps.push_back({.name = "long", .first = 1, .length = 300});
  EXPECT_ERROR(save_palette("a.toml", palette), "a ramp's length is 300; expected 1 to 1");
}

TEST_F(Library, BuildsAProject) {
  write_text("game/palkiln.toml", "palette = 'desert'\n[[palette-convert]]\noutput = 'out/a.pal'");
  EXPECT_THAT(build_project("game", {.check = true}).errors, ElementsAre(HasSubstr("stale")));
  EXPECT_THAT(build_project("game").made, ElementsAre("game/out/a.pal"));
  EXPECT_EQ(read_file("game/out/a.pal"), read_file(project_file("palettes/desert.pal")));
  EXPECT_TRUE(build_project("game").made.empty());
}

}  // namespace
}  // namespace palkiln
