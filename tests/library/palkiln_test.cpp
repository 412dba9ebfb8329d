#include "palkiln/palkiln.h"

#include <filesystem>

#include "palkiln/platform/files.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FrontDoor : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }
  Path file(const char* name) const { return folder_ / name; }

 private:
  Path folder_ = Path("front-door") / testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(FrontDoor, RefusesPicturesOfTheWrongShape) {
  const auto save = [&](const Texture& texture) { save_texture(file("a.tex"), texture, desert()); };
  EXPECT_ERROR(save({}), "no picture");

  Texture texture(IndexedImage(Size{8, 8}));
  EXPECT_ERROR(texture.add_layer({texture.image(), IndexedImage(Size{4, 4})}), "2 levels");
  texture.add_layer({texture.image()});
  EXPECT_ERROR(save_texture(file("a.png"), texture, desert()), "png holds one picture");
  texture.add_layer({IndexedImage(Size{4, 4})});
  EXPECT_ERROR(save(texture), "4x4 with 16 pixels; expected 8x8");
  EXPECT_FALSE(file_status(file("a.tex")));

  RgbaImage hollow;
  hollow.width = hollow.height = 2;
  EXPECT_ERROR(Converter(desert()).convert(hollow), "2x2 with 0 pixels");
}

TEST_F(FrontDoor, SavesAMaskAsThePalettesTransparentIndex) {
  IndexedImage image = indexed({3, 1}, {7, 8, 9});
  image.make_hole(0, 0);
  image.set(0, 0, 6);
  EXPECT_FALSE(has_holes(image));

  image.make_hole(1, 0);
  save_texture(file("a.raw"), Texture(image), desert());
  EXPECT_THAT(read_file(file("a.raw")), ElementsAre(6, 255, 9));
}

TEST_F(FrontDoor, PassesOnWarnings) {
  write_file_atomically(file("dark.pal"), Bytes(768, 20));
  save_texture(file("a.tex"), Texture(indexed({1, 1}, {7})), desert());
  Warnings warnings;
  open_image(file("a.tex"), open_palette(file("dark.pal"), {}, &warnings), &warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("6-bit"), HasSubstr("a.tex")));
}

}  // namespace
}  // namespace palkiln
