#include "palkiln/base/text.h"

#include <algorithm>

#include "palkiln/base/checksum.h"
#include "palkiln/base/file_names.h"
#include "palkiln/base/json.h"
#include "palkiln/platform/shell.h"
#include "support/expect.h"

namespace palkiln {
namespace {

TEST(Text, WildcardsMatchAsInAShell) {
  for (const char* pattern : {"*", "w*l_?.png", "*_[a-cé].png", "*[!x].png", "**l*g"})
    EXPECT_TRUE(matches_wildcard(pattern, "wall_é.png")) << pattern;
  for (const char* pattern : {"", "wall", "*_??.png", "*[a-z].png", "*[^é].png", "[wall*"})
    EXPECT_FALSE(matches_wildcard(pattern, "wall_é.png")) << pattern;
  EXPECT_FALSE(matches_wildcard("*", ".hidden"));
}

TEST(Text, WordsAreQuotedForWindows) {
  EXPECT_EQ(shell_word(R"(C:\art\a.png)", Shell::kWindows), R"(C:\art\a.png)");
  EXPECT_EQ(shell_word(R"(my art\)", Shell::kWindows), R"("my art\\")");
  EXPECT_EQ(shell_word("1,2", Shell::kWindows), R"("1,2")");
}

TEST(Text, ANameIsOfferedOnlyIfItIsNear) {
  const std::vector<std::string> names = {"hole", "rose",   "stone",
                                          "x",    "sacred", "--dither-strength"};
  for (const char* word : {"stoen", "ston", "STONE", "stone2", "dark-stone"})
    EXPECT_EQ(nearest_word(word, names), "stone") << word;
  for (const char* word : {"--strength", "--dith", "dither_strenght", "--ditter-strenth"})
    EXPECT_EQ(nearest_word(word, names), "--dither-strength") << word;
  for (const char* word : {"moss", "y", "red", "--", ""})
    EXPECT_EQ(nearest_word(word, names), std::nullopt) << word;
  EXPECT_EQ(nearest_word("moss", {}), std::nullopt);
}

TEST(Text, WithNoNameNearTheyAreListedIfFew) {
  std::vector<std::string> names = {"hole", "stone", "hole"};
  EXPECT_EQ(suggestion_for("hoel", names), R"(; the nearest is "hole")");
  EXPECT_EQ(suggestion_for("moss", names), R"(; expected "hole" or "stone")");
  for (int i = 0; i < 30; ++i) names.push_back(std::to_string(i));
  EXPECT_EQ(suggestion_for("moss", names), "");
}

TEST(Text, NumbersInNamesSortAsNumbers) {
  std::vector<std::string> names = {"walk10", "walk2", "run", "walk1"};
  std::ranges::sort(names, natural_less);
  EXPECT_THAT(names, testing::ElementsAre("run", "walk1", "walk2", "walk10"));
}

TEST(Text, OnlyAWholeNumberIsANumber) {
  EXPECT_EQ(to_int("-12"), -12);
  EXPECT_EQ(to_double("1.5"), 1.5);
  for (const char* text : {"", "1x", "99999999999", "1.5"}) EXPECT_EQ(to_int(text), std::nullopt);
  for (const char* text : {"nan", "inf", "1,5"}) EXPECT_EQ(to_double(text), std::nullopt);
}

TEST(Text, ANameCannotDriveTheTerminal) { EXPECT_EQ(printable("é\x1b[2J\n"), "é?[2J?"); }

TEST(Json, TextStaysText) {
  EXPECT_EQ(Json("a\"b\\\n\xff").dump(), "\"a\\\"b\\\\\\n\xef\xbf\xbd\"");
}

TEST(Checksum, Crc32HasThePublishedCheckValue) {
  EXPECT_EQ(crc32(as_bytes("123456789")), 0xcbf43926);
}

}  // namespace

}  // namespace palkiln
