#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/interface.h"
#include "palkiln/project/project.h"
#include "support/expect.h"

namespace palkiln {
namespace {

std::string in_brackets(const Message& message) {
  return message.spelled([](const Message::Mention& option) {
    return fmt::format("<{}|{}>", option.name, option.value);
  });
}

TEST(Message, EachFrontEndSpellsItsOptions) {
  const Message message = Message::format("give {}, {} or {}; not {}", Flag("--grid", "8x8"),
                                          Flag("--grid-gap", 2), Flag("-p"), Flag("--iwad"));
  EXPECT_EQ(message, "give --grid 8x8, --grid-gap 2 or -p; not --iwad");
  EXPECT_EQ(naming_fields(message), "give `grid` 8x8, `grid_gap` 2 or `palette`; not `iwad`");

  OptionList options;
  std::string grid;
  int gap = 0;
  Path palette;
  options.text("grid", "WxH", grid, "");
  options.integer("grid-gap", gap, 0, 9, "");
  options.palette("palette", palette, "");
  EXPECT_EQ(naming_settings(message, options),
            R"(give grid = "8x8", grid-gap = 2 or "palette"; not --iwad)");
}

TEST(Message, TextThatLooksLikeAFlagIsLeftAlone) {
  const Message message = Message::format("{} -o {} \"{}", "--trim", Flag("--trim"), Flag("-o"));
  EXPECT_EQ(in_brackets(message), "--trim -o <trim|> \"<output|>");
}

TEST(Message, IsFormattedAsFmtWould) {
  const Flag flag("--mips", "{}");
  EXPECT_EQ(Message::format("{{{:.1f}}} {}{:>3}", 0.26, flag, 7), "{0.3} --mips {}  7");
  EXPECT_EQ(in_brackets(Message::format("{1} {0:02x} {1}", 10, flag)), "<mips|{}> 0a <mips|{}>");
}

TEST(Message, KeepsItsOptionsInsideOthers) {
  Warning warning{Warning::Kind::kAdvice, Message::format("é {}", Flag("--trim"))};
  warning.text += Message::format(", ({})", warning.text);
  EXPECT_EQ(in_brackets(warning.text), "é <trim|>, (é <trim|>)");
  EXPECT_EQ(in_brackets(flag_with_choices("--format", std::vector<std::string>{"a", "b", "c"})),
            "<format|a>, b or c");
}

TEST(Message, KeepsItsOptionsThroughContextsAndFailures) {
  Failure failure;
  try {
    in_context("--trim", [] {
      in_context(Message::format("after {}", Flag("--scale")),
                 [] { throw UsageError("give {}", Flag("--mips", 2)); });
    });
  } catch (const UsageError& error) {
    EXPECT_STREQ(error.what(), "--trim: after --scale: give --mips 2");
    EXPECT_EQ(in_brackets(error.message()), "--trim: after <scale|>: give <mips|2>");
    failure = failure_of(error);
  }
  EXPECT_EQ(failure.file, "--trim");
  EXPECT_EQ(in_brackets(failure.text), "after <scale|>: give <mips|2>");
  EXPECT_EQ(in_brackets(failure.line()), "--trim: after <scale|>: give <mips|2>");
}

}  // namespace
}  // namespace palkiln
