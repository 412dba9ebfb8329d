#include "palkiln/image/index_census.h"

#include <vector>

#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

TEST(IndexCensus, FindsOneStrayIndexWhereverItIs) {
  on_every_target([] {
    for (int stray = 0; stray < 256; ++stray) {
      // Each of these shares all but its column, its row or its half of the indices with the stray.
      const std::vector<int> usual = {stray ^ 1, stray ^ 16, stray ^ 128};
      std::vector<std::uint8_t> indices(211);
      IndexSet expected;
      for (std::size_t i = 0; i < indices.size(); ++i) expected.insert(indices[i] = usual[i % 3]);
      ASSERT_EQ(index_census(indices), expected);

      expected.insert(indices[stray % indices.size()] = stray);
      ASSERT_EQ(index_census(indices), expected) << stray;
    }
    EXPECT_TRUE(index_census({}).empty());
  });
}

}  // namespace
}  // namespace palkiln
