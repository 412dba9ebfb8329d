#include "palkiln/formats/text_file.h"

#include "palkiln/formats/toml.h"
#include "support/expect.h"

namespace palkiln {
namespace {

using namespace std::string_view_literals;

TEST(Text, Utf16IsReadInBothOrdersWithOrWithoutItsMark) {
  for (const std::string_view bytes :
       {"\xff\xfe"
        "a\0\xe9\0\x3d\xd8\0\xde"sv,
        "a\0\xe9\0\x3d\xd8\0\xde"sv, "\xfe\xff\0a\0\xe9\xd8\x3d\xde\0"sv,
        "\0a\0\xe9\xd8\x3d\xde\0"sv})
    EXPECT_EQ(decode_text(as_bytes(bytes)), "aé😀");
}

TEST(Text, BrokenUtf16IsAnError) {
  for (const std::string_view bytes : {"\xff\xfe\x3d\xd8"sv, "\xff\xfe\0\xdez\0"sv, "\xff\xfez"sv})
    EXPECT_ERROR(decode_text(as_bytes(bytes)), "UTF-16");
}

TEST(Toml, EveryKindOfStringMayHoldAnyLetter) {
  for (const std::string_view line : {"a = '''l'été'''", R"(a = "l'été")", R"(a = """l'été""")",
                                      "a = \"\"\"\\\n  l'été\"\"\" # ça"})
    EXPECT_EQ(decode_toml(as_bytes(line)).items.at(0).text, "l'été") << line;
}

TEST(Toml, ALetterBeyondAsciiOutsideQuotesIsAnErrorWithItsLine) {
  for (const std::string_view text : {"\na = été", "\nété = 1", "\n[été]", "\na = 1 é"})
    EXPECT_ERROR(decode_toml(as_bytes(text)), "line 2");
}

}  // namespace
}  // namespace palkiln
