#include "palkiln/base/bytes.h"
#include "palkiln/values.h"
#include "support/expect.h"

namespace palkiln {
namespace {

TEST(IndexSet, ReadsAndWritesRanges) {
  EXPECT_EQ(IndexSet::parse("254-255, 7,8").indices(), (Bytes{7, 8, 254, 255}));
  EXPECT_EQ(IndexSet::parse("7,224-255").to_string(), "7,224-255");
}

TEST(IndexSet, RefusesWhatIsNoRange) {
  for (const char* text : {"256", "9-3", "-1", "4-", "a", "1-2-3"}) {
    EXPECT_THROW(IndexSet::parse(text), UsageError) << text;
  }
}

}  // namespace
}  // namespace palkiln
