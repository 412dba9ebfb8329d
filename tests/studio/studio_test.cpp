// The studio's state machine, with no server, browser or thread of its own.

#include "studio.h"

#include <random>

#include <gmock/gmock.h>

#include "palkiln/project/build.h"
#include "support/scratch.h"

namespace palkiln {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kThreeRamps = R"(version = 1

[[ramp]]
name = "stone"
length = 24
stops = ["e8e4d8", "14120e"]

[[ramp]]
name = "moss"
length = 16
stops = ["b0e080", "0c1804"]

[[ramp]]
name = "blood"
length = 16
stops = ["ff9080", "200404"]

[[ramp]]
name = "hole"
at = 255
colors = ["ff00ff"]
key = true
)";

constexpr std::string_view kTables = R"(palette = "game.toml"

[ranges]
ink = "stone[17]"  # Dark.

[[convert]]
input = "art"
output = "out"

[[compose]]
input = ["named.toml", "numbered.toml"]
output = "out"

[[colormap]]
output = "out/colormap.bin"
solver = "nearest"
shades = 4
)";

std::string recipe_in(std::string_view ramp) {
  return fmt::format("size = 8\n[[layer]]\nnoise = \"fractal\"\nramp = \"{}\"  # Green.\n", ramp);
}

std::string text_of(const Path& path) { return std::string(as_text(read_file(path))); }

class StudioTest : public InScratchFolder {
 protected:
  StudioTest() {
    write_text("game.toml", kThreeRamps);
    write_text("palkiln.toml", kTables);
    write_text("named.toml", recipe_in("moss"));
    write_text("numbered.toml", recipe_in("24-39"));
    // A Quake picture of 2x1 bare indices, both moss. It has never been built.
    write_file_atomically("art/leaf.lmp", Bytes{2, 0, 0, 0, 1, 0, 0, 0, 24, 39});
    studio.emplace(Workbench("palkiln.toml"));
  }

  void act(const std::string& action, const std::string& ramp = {}, const Json& value = {}) {
    studio->act(Json::Object{{"do", action}, {"ramp", ramp}, {"value", value}});
  }
  void recolor(const std::string& ramp, const std::string& hex) {
    studio->act(Json::Object{{"do", "recolor"}, {"ramp", ramp}, {"hex", hex}});
  }
  void set(const std::string& name, const std::string& value) {
    studio->act(Json::Object{{"do", "set"}, {"name", name}, {"value", value}});
  }
  void save() {
    act("save");
    studio->next_build()->run()();
    EXPECT_EQ(state("build")["errors"].dump(), "[]");
  }
  void edit_elsewhere(const Path& file, const std::string& from, const std::string& to) {
    std::string text = text_of(file);
    write_text(file, text.replace(text.find(from), from.size(), to));
    studio->follow_disk();
  }

  Json state(const char* key) const { return Json(studio->state())[key]; }
  IndexSet entries_of(const std::string& id) const {
    return studio->draft().layout.ramps.at(id).entries();
  }

  void expect_all_in_moss() const {
    for (const char* name : {"out/leaf.tex", "out/named.tex", "out/numbered.tex"}) {
      const Bytes tex = read_file(name);
      for (const std::uint8_t index : ByteView(tex).subspan(24))
        ASSERT_TRUE(entries_of("moss").contains(index)) << name << " has " << int{index};
    }
  }

  std::optional<Studio> studio;
};

TEST_F(StudioTest, RendersAStepAtATimeAndThenRests) {
  EXPECT_TRUE(studio->sides().empty());
  int steps = 0;
  while (studio->step()) ++steps;
  EXPECT_EQ(steps, 4);  // A quick look, the final one, the survey, and a look at the files.
  EXPECT_EQ(state("surveyed").integer(), studio->revision());
  EXPECT_EQ(studio->sides().at(0)->clips().size(), 3U);
  EXPECT_FALSE(file_status("palkiln.lock") || file_status("out") || file_status(".palkiln"));
}

TEST_F(StudioTest, ShowsADragQuicklyBeforeItShowsItWell) {
  studio->act(
      Json::Object{{"do", "recolor"}, {"ramp", "moss"}, {"hex", "808000"}, {"gesture", "a"}});
  studio->step();
  EXPECT_EQ(state("shown").integer(), studio->revision());
  EXPECT_NE(state("finished").integer(), studio->revision());
  studio->step();
  EXPECT_EQ(state("finished").integer(), studio->revision());
}

TEST_F(StudioTest, ATaskThatIsOvertakenDoesNotPassForTheNewRevision) {
  const Studio::Task task = *studio->next_rendering();
  recolor("moss", "808000");
  task.run()();
  EXPECT_LT(state("shown").integer(), studio->revision());
}

TEST_F(StudioTest, HandsOverARampThatWasRenamedRecoloredAndMoved) {
  act("name", "moss", "autumn");
  recolor("moss", "e0a040");
  act("raise", "moss");
  EXPECT_EQ(text_of("named.toml"), recipe_in("moss"));
  save();
  expect_all_in_moss();
  EXPECT_EQ(text_of("named.toml"), recipe_in("autumn"));
  EXPECT_EQ(text_of("numbered.toml"), recipe_in("0-15"));

  // The lock has the edit, so a clone needs no answer.
  std::filesystem::remove_all(".palkiln");
  EXPECT_THAT(build(load_project("."), {.force = true}).errors, testing::IsEmpty());
  expect_all_in_moss();
}

TEST_F(StudioTest, TwoRampsMayTradeTheirNames) {
  act("name", "moss", "other");
  act("name", "blood", "moss");
  act("name", "moss", "blood");
  save();
  expect_all_in_moss();
  EXPECT_EQ(text_of("named.toml"), recipe_in("blood"));
}

TEST_F(StudioTest, UndoTakesBackAllThatFollowedAlsoAcrossASave) {
  act("length", "stone", 5);
  act("name", "moss", "fern");
  save();
  EXPECT_THAT(text_of("palkiln.toml"), HasSubstr("\"stone[3]\"  # Dark."));
  act("undo");
  act("undo");
  save();
  EXPECT_EQ(text_of("game.toml"), kThreeRamps);
  EXPECT_EQ(text_of("palkiln.toml"), kTables);
  EXPECT_EQ(text_of("named.toml"), recipe_in("moss"));
  EXPECT_EQ(text_of("numbered.toml"), recipe_in("24-39"));
  expect_all_in_moss();
}

TEST_F(StudioTest, UndoLeavesWhatAnotherProgramSaved) {
  set("ambient", "0.25");
  recolor("stone", "806040");
  save();
  edit_elsewhere("palkiln.toml", "# Dark.", "# An hour's work.");
  edit_elsewhere("game.toml", "200404", "300000");
  act("undo");
  act("undo");
  save();
  EXPECT_THAT(text_of("palkiln.toml"),
              AllOf(HasSubstr("An hour's work"), Not(HasSubstr("ambient"))));
  EXPECT_THAT(text_of("game.toml"),
              AllOf(HasSubstr("300000"), HasSubstr("\"e8e4d8\", \"14120e\"")));
}

TEST_F(StudioTest, UndoRefusesWhereAnotherProgramChangedTheSamePart) {
  act("length", "moss", 12);
  save();
  edit_elsewhere("game.toml", "length = 12", "length = 14");
  EXPECT_THROW(act("undo"), Error);
  EXPECT_EQ(entries_of("moss").size(), 14U);
}

TEST_F(StudioTest, UndoingAContestedEditLeavesTheOtherVersion) {
  recolor("moss", "808000");
  edit_elsewhere("game.toml", "200404", "300000");
  EXPECT_EQ(state("contested").dump(), "[\"game.toml\"]");
  act("undo");
  EXPECT_FALSE(!state("contested").array().empty() || state("is_edited").boolean());
  EXPECT_EQ(studio->draft().palette, read_file("game.toml"));
}

TEST_F(StudioTest, UndoBringsBackMyVersionWithItsSettingsRenumbered) {
  save();
  act("lower", "stone");
  edit_elsewhere("game.toml", "200404", "300000");
  act("theirs");
  act("undo");
  save();
  EXPECT_EQ(entries_of("moss"), IndexSet::range(0, 15));
  EXPECT_EQ(text_of("numbered.toml"), recipe_in("0-15"));
  expect_all_in_moss();
}

TEST_F(StudioTest, ANumberThatSomeoneTypedAgainIsNotRenumberedUnasked) {
  act("lower", "stone");
  save();
  edit_elsewhere("numbered.toml", "0-15", "24-39");
  EXPECT_THAT(state("trouble").text(), HasSubstr("--keep-indices"));
  act("save");
  EXPECT_EQ(text_of("numbered.toml"), recipe_in("24-39"));
}

TEST_F(StudioTest, ASaveTellsTheLockOfItsEditThoughTheProjectIsBroken) {
  save();
  act("name", "moss", "autumn");
  recolor("moss", "e0a040");
  act("raise", "moss");
  edit_elsewhere("palkiln.toml", "[ranges]", "[ranges");
  act("save");
  edit_elsewhere("palkiln.toml", "[ranges", "[ranges]");
  EXPECT_THAT(build(load_project("."), {.answers = {.renumbers = true}}).errors,
              testing::IsEmpty());
  expect_all_in_moss();
}

TEST_F(StudioTest, AProjectThatIsStartedLaterKnowsOfTheEditsBeforeIt) {
  std::filesystem::remove("palkiln.toml");
  studio.emplace(Workbench("palkiln.toml", to_bytes(kTables)));
  act("lower", "stone");
  act("save");
  act("start");
  studio->next_build()->run()();
  EXPECT_EQ(state("build")["errors"].dump(), "[]");
  expect_all_in_moss();
}

TEST_F(StudioTest, UndoDoesNotGoBackToAPaletteFileThatHasChangedSince) {
  write_text("plain.hex", "000000\n404040\n808080\nc0c0c0\nffffff\n");
  write_text("palkiln.toml", "palette = \"plain.hex\"\n");
  studio.emplace(Workbench("palkiln.toml"));
  act("ramps");
  act("save");
  edit_elsewhere("plain.hex", "808080", "807060");
  EXPECT_THROW(act("undo"), Error);
  act("save");
  EXPECT_THAT(text_of("plain.hex"), HasSubstr("807060"));
}

TEST_F(StudioTest, ASettingThatWasTypedHereFollowsALaterMove) {
  act("lower", "stone");
  set("shade-into", "0-15:blood");
  act("lower", "moss");
  save();
  EXPECT_THAT(text_of("palkiln.toml"), HasSubstr("24-39:blood"));
}

TEST_F(StudioTest, ATableIsFoundThoughItsLineHasChanged) {
  while (studio->step()) continue;
  const Json clip = state("look")["clips"].array().at(0);
  edit_elsewhere("palkiln.toml", "[ranges]", "\n\n\n\n[ranges]");
  studio->act(Json::Object{
      {"do", "set"}, {"name", "dither"}, {"value", "bayer"}, {"targets", Json::Array{clip}}});
  EXPECT_THAT(as_text(studio->draft().project),
              HasSubstr("output = \"out\"\ndither = \"bayer\"\n\n[[compose]]"));
}

TEST_F(StudioTest, ARampThatARecipeNamesCannotBeRemoved) {
  EXPECT_THROW(act("remove", "moss"), Error);
  EXPECT_FALSE(state("is_edited").boolean() || state("can_undo").boolean());
}

TEST_F(StudioTest, ASaveKeepsACopyOfWhatItDidNotWrite) {
  for (const char* hex : {"808000", "806000"}) {
    recolor("moss", hex);
    save();
  }
  const auto copies = files_below(".palkiln/replaced");
  ASSERT_EQ(copies.size(), 1U);
  EXPECT_EQ(as_text(copies.begin()->second), kThreeRamps);
}

TEST_F(StudioTest, TakingTheirsLeavesMyEditsInTheOtherFile) {
  set("ambient", "0.25");
  recolor("moss", "808000");
  edit_elsewhere("game.toml", "200404", "300000");
  act("theirs");
  recolor("stone", "806040");
  EXPECT_TRUE(state("contested").array().empty());
  save();
  EXPECT_THAT(text_of("palkiln.toml"), HasSubstr("ambient"));
  EXPECT_THAT(text_of("game.toml"), AllOf(HasSubstr("300000"), Not(HasSubstr("808000"))));
}

// Each outside edit is a comment with a number, which must stay in its file or in a copy of that.
TEST_F(StudioTest, RandomActionsLoseNoVersionAndBreakNoBuild) {
  std::mt19937 random(1);
  const std::array<std::string, 3> ids = {"stone", "moss", "blood"};
  int notes = 0, saves = 0;
  const auto all_texts = [] {
    std::string texts;
    for (const char* folder : {".", ".palkiln/replaced"}) {
      for (const auto& [name, bytes] : files_below(folder))
        texts += name.ends_with(".toml") ? as_text(bytes) : "";
    }
    return texts;
  };
  const auto take_back = [&](const char* way) {
    try {
      act(way);
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("another program"));
    }
  };
  for (int turn = 0; turn < 400; ++turn) {
    const std::string& id = ids[random() % 3];
    const unsigned choice = random() % 14;
    SCOPED_TRACE(fmt::format("turn {}: {} of {}", turn, choice, id));
    if (choice == 0) act("raise", id);
    if (choice == 1) act("length", id, static_cast<int>(4 + random() % 40));
    if (choice == 2) act("name", id, fmt::format("ramp{}", turn));
    if (choice == 3) recolor(id, to_hex(rgb(random())));
    if (choice == 4) set("ambient", fmt::format("0.{}", random() % 10));
    if (choice == 5 || choice == 6) take_back("undo");
    if (choice == 7) take_back("redo");
    if (choice == 8)
      edit_elsewhere("palkiln.toml", "[ranges]", fmt::format("# Note {}.\n[ranges]", ++notes));
    if (choice == 9)
      edit_elsewhere("game.toml", "version", fmt::format("# Note {}.\nversion", ++notes));
    if (choice == 10 && !state("contested").array().empty()) act("theirs");
    if (choice < 11) continue;
    save();
    ++saves;
    expect_all_in_moss();
    const std::string texts = all_texts();
    for (int note = 1; note <= notes; ++note)
      ASSERT_THAT(texts, HasSubstr(fmt::format("# Note {}.", note)));
  }
  EXPECT_GT(saves, 60);
}

}  // namespace
}  // namespace palkiln
