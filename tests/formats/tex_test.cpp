#include "palkiln/formats/pictures/tex.h"

#include "palkiln/formats/pictures/raw.h"
#include "palkiln/image/holes.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

const Palette kPalette{
    .colors = {{'1', '2', '3'}, {'4', '5', '6'}, kKeyPink, {'7', '8', '9'}, kWhite},
    .transparent = 2};

// 3x2, by columns, with its origin at -2,258. Its colours spell 123456789, whose CRC is well known.
const Bytes kFile = {'P', 'K', 'T', 'X', 1, 7,    2,    1,    3,    0, 2, 0, 0xfe, 0xff, 2,
                     1,   1,   0,   0,   0, 0x26, 0x39, 0xf4, 0xcb, 0, 3, 1, 3,    2,    0};

Texture texture() {
  IndexedImage image = indexed({3, 2}, {0, 1, 2, 3, 3, 0}, 2);
  image.origin = {-2, 258};
  return Texture(image);
}

IndexedPicture read(const Bytes& bytes) {
  return std::get<IndexedPicture>(decode_tex(bytes).content);
}

TEST(Tex, WritesTheDocumentedBytes) {
  EXPECT_EQ(encode_tex(texture(), kPalette, {.column_major = true}), kFile);
}

TEST(Tex, ReadsTheDocumentedBytes) {
  EXPECT_EQ(read(kFile).texture, without_key(texture()));
  EXPECT_EQ(read(kFile).key, 2);
}

TEST(Tex, IsStaleOnlyIfAColorThatItUsesChanged) {
  Palette edited = kPalette;
  edited.colors[2] = edited.colors[4] = kBlack;
  EXPECT_NO_THROW(check_fresh(read(kFile), edited));
  edited.colors[3].g++;
  EXPECT_THROW(check_fresh(read(kFile), edited), Error);
}

TEST(Tex, RejectsEveryTruncationAndAnExtraByte) {
  for (auto end = kFile.begin(); end != kFile.end(); ++end)
    EXPECT_THROW(read({kFile.begin(), end}), Error);
  Bytes longer = kFile;
  longer.push_back(0);
  EXPECT_THROW(read(longer), Error);
}

TEST(Tex, NamesTheFieldThatIsWrong) {
  const auto with = [](int offset, std::uint8_t value) {
    Bytes bytes = kFile;
    bytes[offset] = value;
    return bytes;
  };
  EXPECT_ERROR(read(with(4, 2)), "version");
  EXPECT_ERROR(read(with(5, 15)), "flags");
  EXPECT_ERROR(read(with(7, 0)), "level");
  EXPECT_ERROR(read(with(9, 65)), "16384");
  EXPECT_ERROR(read(with(16, 0)), "layer");
}

TEST(Tex, LevelsPastTheLastHalvingAreOnePixel) {
  Bytes bytes = kFile;
  bytes[7] = 40;
  bytes.resize(bytes.size() + 39);
  EXPECT_EQ(read(bytes).texture.levels[32][0].size(), (Size{1, 1}));
}

TEST(Raw, PutsTheSizeFirstOnRequest) {
  EXPECT_EQ(encode_raw(texture()), (Bytes{0, 1, 2, 3, 3, 0}));
  EXPECT_EQ(encode_raw(texture(), {true, RawHeader::kU16}), (Bytes{3, 0, 2, 0, 0, 3, 1, 3, 2, 0}));
  EXPECT_EQ(encode_raw(texture(), {false, RawHeader::kU32}),
            (Bytes{3, 0, 0, 0, 2, 0, 0, 0, 0, 1, 2, 3, 3, 0}));
}

}  // namespace
}  // namespace palkiln
