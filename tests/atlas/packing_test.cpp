#include "palkiln/atlas/search.h"
#include "palkiln/base/byte_reader.h"
#include "palkiln/formats/pictures/ktx2.h"
#include "support/expect.h"

namespace palkiln {
namespace {

using testing::UnorderedElementsAre;

TEST(MaxRects, KeepsEveryRectangleThatCannotGrow) {
  MaxRects bin({1024, 1024});
  for (const Rect used : {Rect{0, 0, 512, 512}, Rect{512, 0, 256, 512}, Rect{0, 512, 640, 256}})
    bin.occupy(used);
  EXPECT_THAT(bin.free_rects(),
              UnorderedElementsAre(Rect{768, 0, 256, 1024}, Rect{640, 512, 384, 512},
                                   Rect{0, 768, 1024, 256}));
  EXPECT_EQ(bin.insert({600, 256}, Heuristic::kShortSide), (Rect{0, 768, 600, 256}));
  EXPECT_THAT(bin.free_rects(),
              UnorderedElementsAre(Rect{768, 0, 256, 1024}, Rect{640, 512, 384, 512},
                                   Rect{600, 768, 424, 256}));
}

TEST(Shelves, TakeTheFirstThatFits) {
  Shelves bin({10, 9});
  EXPECT_EQ(bin.insert({7, 5}), (Rect{0, 0, 7, 5}));
  EXPECT_EQ(bin.insert({4, 4}), (Rect{0, 5, 4, 4}));
  EXPECT_EQ(bin.insert({3, 3}), (Rect{7, 0, 3, 3}));
  EXPECT_EQ(bin.insert({7, 1}), std::nullopt);
}

TEST(Search, PutsACutUpPageTogetherAgain) {
  const std::vector<Size> pieces = {{30, 20}, {10, 35}, {12, 15}, {18, 15}, {25, 6}, {15, 6}};
  EXPECT_EQ(extent_of(pack_tightly(pieces, {100, 100}, {}).value()).area(), 40U * 41);
}

TEST(Ktx2, HasThePublishedOffsets) {
  const auto expect_layout = [](const Bytes& file, std::vector<std::uint64_t> offsets,
                                std::size_t size) {
    ByteReader in(file);
    for (std::size_t level = 0; level < offsets.size(); ++level) {
      in.seek(80 + 24 * level, "index");
      EXPECT_EQ(in.u64le("offset"), offsets[level]);
    }
    EXPECT_EQ(file.size(), size);
  };
  Texture indices;
  std::vector<std::vector<RgbaImage>> colors;
  for (const int side : {8, 4, 2, 1}) {
    indices.levels.emplace_back(3, IndexedImage(Size{side, side}));
    colors.emplace_back(3, RgbaImage(Size{side, side}));
  }
  expect_layout(encode_ktx2(indices, true), {308, 260, 248, 244}, 500);
  expect_layout(encode_ktx2(colors, true), {544, 352, 304, 292}, 1312);
}

}  // namespace
}  // namespace palkiln
