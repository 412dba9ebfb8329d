#include <map>

#include "palkiln/project/job_kinds.h"
#include "support/expect.h"

namespace palkiln {
namespace {

// Values to try, by what help calls them. The first that the option takes is used.
std::vector<std::string> samples_for(const Option& option) {
  if (option.kind == Option::Kind::kFlag) return {"true"};
  if (!option.choices.empty()) return {option.choices[0], option.choices[1]};
  return {"1:21,3:4", "1-3:7", "1.5,2,3", "3,4",       "12x34", "0a0b0c",   "0.3",   "1.25",
          "6",        "7",     "2",       "a b/c.png", "a=3-4", "3=0a0b0c", "acescg"};
}

TEST(Options, EveryOptionReadsBackAsTextThatSetsTheSameValue) {
  for (const JobKind& row : job_kinds()) {
    if (row.bind == nullptr) continue;
    const std::string_view kind = row.name;
    const BoundJob first = row.bind(), second = row.bind();
    for (Option& option : first.options) {
      for (const std::string& sample : samples_for(option)) {
        try {
          if (option.get() == option.initial) option.set(sample);
        } catch (const UsageError&) {
          continue;
        }
      }
      ASSERT_NE(option.get(), option.initial) << kind << " --" << option.name;
      Option& copy = *second.options.find(option.name);
      for (const std::string& value : option.get()) copy.set(value);
      EXPECT_EQ(copy.get(), option.get()) << kind << " --" << option.name;
    }
  }
}

TEST(Options, ValuesReadBackInOneSpelling) {
  const BoundJob job = bind_convert_job();
  const auto spelled = [&](std::string_view name, std::string_view text) {
    job.options.find(name)->set(text);
    return job.options.find(name)->arguments().at(0);
  };
  EXPECT_EQ(spelled("metric", "RGB"), "--metric=euclidean");
  EXPECT_EQ(spelled("exclude", "5,3,4"), "--exclude=3-5");
  EXPECT_EQ(spelled("fullbright", "none"), "--fullbright=none");
  EXPECT_EQ(spelled("scale", "0.10"), "--scale=0.1");
  EXPECT_EQ(spelled("color-key", "#FF00ff"), "--color-key=ff00ff");
  EXPECT_EQ(spelled("trim", "true"), "--trim");
}

TEST(Options, OnlyAnOptionThatWasGivenIsCalledIdle) {
  const BoundJob job = bind_convert_job();
  const Setting strength{"dither-strength", {"0.5"}};
  job.options.apply({{strength.name, strength.values, "", true}});
  EXPECT_TRUE(job.options.idle_warnings().empty());
  job.options.apply({strength});
  EXPECT_EQ(job.options.idle_warnings().at(0).text,
            "--dither-strength does nothing without --dither");
  job.options.apply({{"dither", {"bayer"}}});
  EXPECT_TRUE(job.options.idle_warnings().empty());
}

TEST(Options, TheLastSettingWinsAndRangesAreDefinedFirst) {
  const BoundJob job = bind_convert_job();
  job.options.apply({{"skip", {"a", "b"}},
                     {"range", {"low=1-2"}},
                     {"only", {"low,high"}},
                     {"skip", {"c"}},
                     {"range", {"high=9"}}});
  EXPECT_THAT(job.options.part<Selection>()->skip, testing::ElementsAre("c"));
  EXPECT_THAT(job.options.find("only")->get(), testing::ElementsAre("1-2,9"));
}

}  // namespace
}  // namespace palkiln
