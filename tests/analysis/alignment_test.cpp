#include "palkiln/analysis/alignment.h"

#include <gmock/gmock.h>

#include "analysis/random_saves.h"
#include "support/samples.h"

namespace palkiln {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

// A ramp from `light` to near black, with its first letter for an id.
DrawnRamp fading(const std::string& name, Srgb8 light, int length = 8) {
  const Srgb8 dark{static_cast<std::uint8_t>(light.r / 8), static_cast<std::uint8_t>(light.g / 8),
                   static_cast<std::uint8_t>(light.b / 8)};
  return {name, join_stops(std::vector{light, dark}, length), name[0]};
}

DrawnRamp stone(int length = 8) { return fading("stone", {230, 230, 220}, length); }
DrawnRamp blood(int length = 8) { return fading("blood", {255, 60, 60}, length); }
DrawnRamp moss(int length = 8) { return fading("moss", {120, 255, 90}, length); }
DrawnRamp water(int length = 8) { return fading("water", {90, 140, 255}, length); }
DrawnRamp gold(int length = 8) { return fading("gold", {255, 210, 60}, length); }
DrawnRamp violet(int length = 8) { return fading("violet", {220, 90, 255}, length); }

DrawnRamp called(const std::string& name, DrawnRamp ramp) {
  ramp.name = name;
  return ramp;
}

DrawnRamp nudged(DrawnRamp ramp) {
  for (Srgb8& color : ramp.colors) color.g -= 3;
  return ramp;
}

DrawnRamp part_of(const DrawnRamp& ramp, int first, int end) {
  return {ramp.name, {ramp.colors.begin() + first, ramp.colors.begin() + end}};
}

EntryMap plain_save(const DrawnRamps& before, const DrawnRamps& after) {
  return align_saves(palette_of(before, false), palette_of(after, false));
}

EntryMap named_save(const DrawnRamps& before, const DrawnRamps& after) {
  return align_saves(palette_of(before, true), palette_of(after, true));
}

std::vector<std::string> doubts_of(const EntryMap& map) {
  std::vector<std::string> doubts;
  for (const auto& doubt : map.doubts)
    doubts.push_back(doubt.from.to_string() + ':' + doubt.to.to_string());
  return doubts;
}

// Where each of the first `count` ramps of 8 entries went, or "?" if anything is in doubt.
std::string ramps_after(const EntryMap& map, int count) {
  if (!map.doubts.empty()) return "?";
  std::string text;
  for (int first = 0; first < 8 * count; first += 8) {
    const IndexSet ramp = IndexSet::range(first, first + 7);
    text += first == 0 ? "" : " ";
    text += (ramp & map.lost).empty() ? map.image_of(ramp).to_string() : "lost";
  }
  return text;
}

TEST(PlainAlignment, FollowsMovedRamps) {
  EXPECT_EQ(ramps_after(plain_save({stone(), blood(), moss()}, {moss(), stone(), blood()}), 3),
            "8-15 16-23 0-7");
}

TEST(PlainAlignment, StretchesAResizedRampFromEndToEnd) {
  const EntryMap map = plain_save({stone(), blood(), moss()}, {stone(), blood(12), moss()});
  EXPECT_EQ(ramps_after(map, 3), "0-7 8-19 20-27");
  for (int i = 0; i < 8; ++i) EXPECT_NEAR(map.place[8 + i], 8 + i * 11 / 7.0, 1e-9);
}

TEST(PlainAlignment, FollowsARampThatWasResizedAndMoved) {
  EXPECT_EQ(ramps_after(plain_save({stone(), blood(), moss()}, {blood(5), stone(), moss()}), 3),
            "5-12 0-4 13-20");
}

TEST(PlainAlignment, FollowsNudgedRampsThatChangedPlaces) {
  EXPECT_EQ(
      ramps_after(
          plain_save({stone(), blood(), moss()}, {stone(), nudged(moss()), nudged(blood())}), 3),
      "0-7 16-23 8-15");
}

TEST(PlainAlignment, PrefersTwoRecoloringsToAMoveThatLeavesARampOver) {
  const EntryMap map = plain_save({blood(), stone(), water(), moss(), gold()},
                                  {violet(), stone(), water(), nudged(blood()), gold()});
  EXPECT_EQ(ramps_after(map, 5), "0-7 8-15 16-23 24-31 32-39");
}

TEST(PlainAlignment, FollowsWhatWasRecoloredAndResizedBetweenItsNeighbors) {
  const EntryMap map =
      plain_save({stone(), blood(), moss(), water()}, {stone(), gold(10), violet(6), water()});
  EXPECT_EQ(ramps_after(map, 4), "0-7 8-17 18-23 24-31");
}

TEST(PlainAlignment, FollowsARecoloredRampWhereverAnotherMoves) {
  const DrawnRamps before = {stone(), blood(), moss(), water(), gold()};
  for (int recolored = 0; recolored < 5; ++recolored) {
    for (int move = 0; move < 25; ++move) {
      if (move / 5 == recolored) continue;
      DrawnRamps after = before;
      after[recolored].colors = violet().colors;
      after.erase(after.begin() + move / 5);
      after.insert(after.begin() + move % 5, before[move / 5]);
      SaveTally tally;
      tally.add(before, after, plain_save(before, after));
      EXPECT_EQ(tally.wrong + tally.asked + tally.dropped, 0) << recolored << ", " << move;
    }
  }
}

TEST(PlainAlignment, AsksAboutARampThatMayHaveBeenRecoloredAndMoved) {
  const EntryMap map = plain_save({stone(), blood(), moss(), water(), gold()},
                                  {stone(), moss(), water(), violet(), gold()});
  EXPECT_THAT(doubts_of(map), ElementsAre("8-15:24-31"));
  EXPECT_TRUE(map.lost.contains(8));
}

TEST(PlainAlignment, AsksWhichOfTwoRampsWasRecolored) {
  const EntryMap map =
      plain_save({stone(), blood(), moss(), water()}, {stone(), violet(), water()});
  EXPECT_THAT(doubts_of(map), UnorderedElementsAre("8-15:8-15", "16-23:8-15"));
}

TEST(PlainAlignment, LosesARemovedRampWithoutAsking) {
  EXPECT_EQ(ramps_after(plain_save({stone(), blood(), moss()}, {stone(), moss()}), 3),
            "0-7 lost 8-15");
}

TEST(PlainAlignment, KeepsEveryIndexWhenEntriesAreNudgedOrRecolored) {
  Palette after = desert();
  for (Srgb8& color : after.colors) color.g ^= 2;
  after.colors[70] = {0, 90, 255};
  const EntryMap map = align_saves(desert(), after);
  EXPECT_EQ(map.followed, IndexSet::all());
  EXPECT_EQ(map.to, unchanged_map().to);
}

TEST(PlainAlignment, KeepsTheColorsAroundAnInsertedOrDeletedEntry) {
  Palette shorter = desert();
  shorter.colors.erase(shorter.colors.begin() + 40);
  const EntryMap deleted = align_saves(desert(), shorter),
                 inserted = align_saves(shorter, desert());
  for (int index = 0; index < 255; ++index) {
    const int longer = index < 40 ? index : index + 1;
    EXPECT_EQ(inserted.to[index], longer);
    EXPECT_EQ(deleted.to[longer], index);
  }
  EXPECT_EQ(deleted.place[40], 39.5);
}

TEST(PlainAlignment, FollowsEachColorOfASortedPalette) {
  const Palette before = desert();
  Palette after = before;
  std::ranges::sort(after.colors);
  const EntryMap map = align_saves(before, after);
  ASSERT_EQ(map.followed, IndexSet::all());
  for (int index = 0; index < 256; ++index) EXPECT_EQ(after[map.to[index]], before[index]);
}

TEST(PlainAlignment, FollowsAMovedKey) {
  Palette after = desert();
  std::rotate(after.colors.begin(), after.colors.end() - 1, after.colors.end());
  const EntryMap map = align_saves(desert(), after);
  for (int index = 0; index < 256; ++index) EXPECT_EQ(map.to[index], (index + 1) % 256);
}

TEST(PlainAlignment, DoesNotTakeADarkenedRampForAShiftedOne) {
  const auto greys = [](int top) {
    DrawnRamp ramp{"grey"};
    for (int i = 0; i < 8; ++i) {
      const auto value = static_cast<std::uint8_t>(top - 20 * i);
      ramp.colors.push_back({value, value, value});
    }
    return ramp;
  };
  const EntryMap map = plain_save({blood(), greys(240), moss()}, {blood(), greys(200), moss()});
  for (int index = 8; index < 16; ++index) EXPECT_EQ(map.to[index], index);
}

TEST(PlainAlignment, GivesUpATwinThatIsPutToAnotherUse) {
  Palette before = desert(), after = desert();
  before.colors[200] = before[40];
  const EntryMap map = align_saves(before, after);
  EXPECT_EQ(map.lost.to_string(), "200");
  EXPECT_TRUE(map.doubts.empty());
}

TEST(PlainAlignment, FollowsACopyOfARampThatIsRecoloredWhole) {
  EXPECT_EQ(
      ramps_after(
          plain_save({blood(), stone(), blood(), moss()}, {blood(), stone(), water(), moss()}), 4),
      "0-7 8-15 16-23 24-31");
}

TEST(PlainAlignment, KeepsEveryIndexOfATintedPalette) {
  Palette after = desert();
  for (Srgb8& color : after.colors)
    color = {static_cast<std::uint8_t>(color.r / 2 + 120), static_cast<std::uint8_t>(color.g / 2),
             static_cast<std::uint8_t>(color.b / 2)};
  const EntryMap map = align_saves(desert(), after);
  EXPECT_EQ(map.followed, IndexSet::all());
  EXPECT_EQ(map.to, unchanged_map().to);
}

TEST(PlainAlignment, AsksOnceAboutAPaletteWithNothingLeft) {
  const Palette before = palette_of({stone(), blood()}, false),
                after = palette_of({water(5), gold(11)}, false);
  EXPECT_THAT(doubts_of(align_saves(before, after)), ElementsAre("0-255:0-255"));
  const EntryMap map = align_if_related(before, after);
  EXPECT_EQ(map.followed.to_string(), "16-255");
  EXPECT_TRUE(map.lost.empty() && map.doubts.empty());
}

TEST(NamedAlignment, TrustsANameOverColors) {
  const EntryMap map =
      named_save({blood(), moss()}, {called("moss", blood()), called("blood", moss(12))});
  EXPECT_EQ(ramps_after(map, 2), "8-19 0-7");
}

TEST(NamedAlignment, FollowsRampsThatWereAllRenamedAndMovedOrResized) {
  const EntryMap map =
      named_save({blood(), moss(), water()},
                 {called("a", moss(13)), called("b", water(5)), called("c", blood())});
  EXPECT_EQ(ramps_after(map, 3), "18-25 0-12 13-17");
}

TEST(NamedAlignment, FollowsASplitAndAJoin) {
  const DrawnRamps whole = {blood(), moss()};
  for (const char* name : {"blood", "light"}) {
    const DrawnRamps split = {called(name, part_of(blood(), 0, 6)), moss(),
                              called("dark", part_of(blood(), 6, 8))};
    EXPECT_EQ(ramps_after(named_save(whole, split), 2), "0-5,14-15 6-13");
    EXPECT_EQ(ramps_after(named_save(split, whole), 2), "0-5,8-9 6-7,10-15");
  }
}

TEST(NamedAlignment, AsksAboutEachRampThatWasRenamedAndRecolored) {
  EXPECT_THAT(doubts_of(named_save({stone(), moss()}, {stone(), gold(12)})),
              ElementsAre("8-15:8-19"));
  EXPECT_THAT(doubts_of(named_save({blood(), moss(5)}, {gold(), violet(5)})),
              UnorderedElementsAre("0-7:0-7", "8-12:8-12"));
}

TEST(NamedAlignment, AsksAboutTheWholeOfARenamedRampThatKeptHalfItsColors) {
  DrawnRamp autumn = called("autumn", moss());
  std::ranges::copy(part_of(violet(), 4, 8).colors, autumn.colors.begin() + 4);
  const EntryMap map = named_save({stone(), moss()}, {stone(), autumn});
  EXPECT_THAT(doubts_of(map), ElementsAre("8-15:8-15"));
  EXPECT_EQ(map.followed.to_string(), "0-7,255");
}

TEST(NamedAlignment, AsksWhichOfTwoCopiesIsTheRenamedRamp) {
  EXPECT_THAT(
      doubts_of(named_save({stone(), moss()}, {stone(), called("a", moss()), called("b", moss())})),
      ElementsAre("8-15:8-15"));
}

TEST(NamedAlignment, LosesARampIfEveryNewNameIsExplained) {
  EXPECT_EQ(
      ramps_after(named_save({stone(), blood(), moss()}, {stone(), called("lichen", moss())}), 3),
      "0-7 lost 8-15");
}

TEST(NamedAlignment, NeverFollowsUncoveredEntriesIntoARamp) {
  const DrawnRamp ink{"ink", std::vector(8, kBlack)};
  for (const bool is_named : {true, false}) {
    const DrawnRamp fade{"fade", {{9, 9, 60}, {6, 6, 40}, {3, 3, 20}, kBlack}};
    const EntryMap map =
        align_saves(palette_of({stone(), moss()}, true),
                    palette_of({stone(), moss(), is_named ? ink : fade}, is_named));
    EXPECT_TRUE((map.image_of(IndexSet::range(16, 254)) & IndexSet::range(0, 18)).empty());
    EXPECT_EQ(ramps_after(map, 2), "0-7 8-15");
  }
}

TEST(NamedAlignment, TheKeyDoesNotMakePalettesRelated) {
  const Palette before = palette_of({stone(), blood()}, true);
  EXPECT_FALSE(are_related(before, palette_of({water(), gold()}, true)));
  EXPECT_TRUE(are_related(before, palette_of({water(), called("blood", gold())}, true)));
  EXPECT_TRUE(are_related(before, palette_of({called("a", blood()), called("b", stone())}, true)));
}

constexpr int kRandomSaves = 300;

template <class Edits>
SaveTally tally_random_saves(bool is_named, Edits edits_of) {
  SaveTally tally;
  for (int seed = 0; seed < kRandomSaves; ++seed) {
    RandomArtist artist(seed);
    const DrawnRamps before = artist.new_ramps(), after = artist.edited(before, edits_of(artist));
    tally.add(before, after,
              align_saves(palette_of(before, is_named), palette_of(after, is_named)));
  }
  return tally;
}

TEST(RandomSaves, APlainPaletteFollowsARecoloringWithAMoveOrAResize) {
  for (const RampEdit other : {RampEdit::kMove, RampEdit::kResize}) {
    const SaveTally tally = tally_random_saves(false, [&](RandomArtist&) {
      return std::vector{RampEdit::kRecolor, other};
    });
    EXPECT_EQ(tally.wrong, 0);
    EXPECT_EQ(tally.asked, 0);
    EXPECT_EQ(tally.dropped, 0);
  }
}

// Some of these saves put a new ramp where one was removed, which colours cannot show.
TEST(RandomSaves, APlainPaletteIsSeldomWrongOrInDoubt) {
  const SaveTally tally =
      tally_random_saves(false, [](RandomArtist& artist) { return artist.any_edits(false); });
  EXPECT_LE(tally.wrong, kRandomSaves / 100);
  EXPECT_LE(tally.asked, kRandomSaves / 20);
}

TEST(RandomSaves, APaletteOfRampsIsNeverWrongAndAsksOnlyWhenItMust) {
  int unclear = 0;
  const SaveTally tally = tally_random_saves(true, [&](RandomArtist& artist) {
    std::vector<RampEdit> edits = artist.any_edits(true);
    const auto has = [&](RampEdit edit) { return std::ranges::count(edits, edit) > 0; };
    if (has(RampEdit::kRenameAndRecolor) || (has(RampEdit::kRemove) && has(RampEdit::kAdd)))
      ++unclear;
    return edits;
  });
  EXPECT_EQ(tally.wrong, 0);
  EXPECT_EQ(tally.dropped, 0);
  EXPECT_EQ(tally.asked, unclear);
}

}  // namespace
}  // namespace palkiln
