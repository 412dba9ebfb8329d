#include "palkiln/project/build.h"

#include <filesystem>
#include <random>
#include <thread>

#include "palkiln/base/text.h"
#include "palkiln/formats/png/png.h"
#include "palkiln/platform/shell.h"
#include "support/expect.h"
#include "support/samples.h"
#include "support/scratch.h"

namespace palkiln {
namespace {

using Build = InScratchFolder;
using Files = std::map<std::string, Bytes>;
using testing::ElementsAre;
using testing::HasSubstr;

Bytes drawing(unsigned seed) { return encode_png(noise({6, 6}, seed)); }

// True if a build in `folder` has copied these bytes aside.
// Leaves out the lock, which depends on the palettes that a project has had.
Files work_below(const Path& folder) {
  Files files = files_below(folder);
  files.erase("palkiln.lock");
  return files;
}

bool is_kept(const Bytes& bytes, const Path& folder = ".") {
  const Files copies = files_below(folder / ".palkiln/replaced");
  return std::ranges::count(copies, bytes, &Files::value_type::second) != 0;
}

BuildOutcome build_here(std::string_view tables, const BuildOptions& options = {}) {
  write_text("palkiln.toml", "palette = 'desert'\n" + std::string(tables));
  return build(load_project("."), options);
}

std::vector<std::string> names_below(const Path& folder) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : files_below(folder)) names.push_back(name);
  return names;
}

std::string convert(std::string_view input, std::string_view output,
                    std::string_view format = "tex") {
  return fmt::format("[[convert]]\ninput = '{}'\noutput = '{}'\nformat = '{}'\n", input, output,
                     format);
}

// Each page holds one sprite.
std::string atlas(std::string_view input, std::string_view output) {
  return fmt::format("[[atlas]]\ninput = '{}'\noutput = '{}'\nmax-size = '8x8'\neffort = 'fast'\n",
                     input, output);
}

void expect_refusal(const std::string& tables, std::initializer_list<const char*> words) {
  write_text("palkiln.toml", "palette = 'desert'\n" + tables);
  const Files before = work_below(".");
  const BuildOutcome outcome = build_here(tables, {.force = true});
  ASSERT_EQ(outcome.errors.size(), 1) << tables;
  for (const char* word : words) EXPECT_THAT(outcome.errors[0].line(), HasSubstr(word));
  EXPECT_TRUE(work_below(".") == before) << tables;
}

TEST_F(Build, NeverWritesOverAPictureThatItsSearchFinds) {
  write_file_atomically("art/a.png", drawing(1));
  write_file_atomically("art/hero.png", drawing(2));
  expect_refusal(atlas("art", "art/hero.json"), {"art/hero.png", "input"});
  expect_refusal(convert("art", "art", "png"), {"art/a.png", "input"});
  expect_refusal("[[colormap]]\noutput = 'new/../palkiln.toml'", {"the project file"});
}

TEST_F(Build, NoPageLandsOnAnotherTablesInput) {
  for (const char* name : {"a/1.png", "a/2.png", "b/z-1.png"})
    write_file_atomically(name, drawing(name[2]));
  EXPECT_THAT(build_here(atlas("a", "b/z.json") + convert("b", "out")).errors.at(0).line(),
              HasSubstr("b/z-1.png"));
  EXPECT_THAT(names_below("b"), ElementsAre("z-1.png"));
}

TEST_F(Build, AFileInTheWayIsCopiedAsideWhateverItHolds) {
  write_file_atomically("raw/hero.png", drawing(3));
  const std::string tables = atlas("art", "out/a.json") + convert("raw", "art", "png");
  for (const unsigned seed : {1, 2}) {  // A drawing; and then an output that was painted on.
    write_file_atomically("art/hero.png", drawing(seed));
    const BuildOutcome outcome = build_here(tables);
    EXPECT_TRUE(outcome.errors.empty());
    EXPECT_THAT(outcome.warnings.at(0).text, HasSubstr(".palkiln/replaced/"));
    EXPECT_TRUE(is_kept(drawing(seed)));
  }
  write_file_atomically("raw/hero.png", drawing(4));
  EXPECT_TRUE(build_here(tables).warnings.empty());
}

TEST_F(Build, OutputsAmongTheInputsAreKnownByTheirBytesWithoutTheCache) {
  write_file_atomically("art/a.png", drawing(1));
  write_file_atomically("art/b.png", drawing(2));
  for (const std::string& table : {convert("art", "art"), atlas("art", "art/z.json")}) {
    EXPECT_TRUE(build_here(table).errors.empty());
    const Files built = files_below("art");
    std::filesystem::remove_all(".palkiln");
    EXPECT_TRUE(build_here(table).errors.empty());
    EXPECT_TRUE(files_below("art") == built);
  }
}

TEST_F(Build, OutputsThatDifferOnlyInLetterCaseAreRefused) {
  expect_refusal("[[colormap]]\noutput = 'été.bin'\n[[blend]]\noutput = 'ÉTÉ.bin'",
                 {"letter case"});
}

TEST_F(Build, ACircleIsAnError) {
  EXPECT_ERROR(build_here(convert("c", "d") + convert("a", "b") + convert("b/deep", "a") +
                          convert("b", "c")),
               "circle");
}

TEST_F(Build, ATableWhoseFeederHasNoPicturesEndsAsInACleanBuild) {
  const std::string tables = convert("art", "out/s") + convert("out/s", "out/big");
  write_file_atomically("art/a.png", drawing(1));
  build_here(tables);
  remove_file("art/a.png");
  for (int round = 0; round < 2; ++round) {
    EXPECT_TRUE(build_here(tables).errors.empty());
    EXPECT_FALSE(file_status("out"));
  }
}

TEST_F(Build, WhatWasMadeFromASweptFileIsMadeAgain) {
  const std::string tables = convert("art", "out") + atlas("out/a.tex", "z.json");
  for (const char* name : {"art/a.png", "art/b.png"}) write_file_atomically(name, drawing(1));
  build_here(tables);
  remove_file("art/a.png");
  EXPECT_THAT(build_here(tables).errors.at(0).line(), HasSubstr("out/a.tex"));
}

TEST_F(Build, AMissingFolderBehindAGlobIsAnErrorAndCostsNoOutput) {
  write_file_atomically("art/a.png", drawing(1));
  build_here(convert("art/*.png", "out"));
  std::filesystem::rename("art", "renders");
  EXPECT_THAT(build_here(convert("art/*.png", "out")).errors.at(0).line(),
              HasSubstr("no folder art"));
  EXPECT_THAT(names_below("out"), ElementsAre("a.tex"));
}

// The palette is read when its table is planned, and hashed only after the colormap has been made.
TEST_F(Build, ASourceThatIsSavedDuringABuildLeavesNothingFalselyFresh) {
  const std::string tables =
      "[[colormap]]\noutput = 'a.bin'\n[[palette-diff]]\nold = 'old.pal'\nnew = 'desert'\noutput = "
      "'diff.png'";
  write_file_atomically("old.pal", read_file(project_file("palettes/desert.pal")));
  bool is_saved = false;
  const auto save = [&](std::size_t /*done*/, std::size_t /*total*/) {
    if (std::exchange(is_saved, true)) return;
    std::this_thread::sleep_for(
        std::chrono::milliseconds(30));  // Longer than a tick of the files' clock.
    write_file_atomically("old.pal", read_file(project_file("palettes/vga.pal")));
  };
  build_here(tables, {.on_progress = save});
  EXPECT_THAT(build_here(tables).made, ElementsAre("diff.png"));
  EXPECT_TRUE(build_here(tables).made.empty());
}

TEST_F(Build, MessagesNameSettingsAndNotFlags) {
  write_file_atomically("a.png", drawing(1));
  EXPECT_THAT(build_here(convert("a.png", "out") + "dither-strength = 0.5").warnings.at(0).text,
              R"("dither-strength" does nothing without "dither")");
  EXPECT_THAT(build_here(convert("a.png", "out") + "glow = 'a.png'").errors.at(0).text,
              HasSubstr(R"(give engine = "quake" or "fullbright")"));
}

TEST_F(Build, AnAtlasOwnsAllItsPages) {
  write_file_atomically("art/a.png", drawing(1));
  write_file_atomically("art/b.png", drawing(2));
  const std::string two_pages = atlas("art", "level.json"),
                    one_page = atlas("art/a.png", "level-1.json");
  for (const std::string& tables : {two_pages + one_page, one_page + two_pages})
    EXPECT_THAT(build_here(tables).errors.at(0).line(),
                HasSubstr("level-1.png is also the output"));
}

TEST_F(Build, KeepsACopyOfAnOutputThatWasChangedByHand) {
  const std::string table = "[[palette-convert]]\noutput = 'a.hex'";
  build_here(table);
  write_text("a.hex", "mine");
  EXPECT_THAT(build_here(table).warnings.at(0).text, HasSubstr(".palkiln/replaced/"));
  EXPECT_EQ(as_text(files_below(".palkiln/replaced").begin()->second), "mine");
}

TEST_F(Build, ALostCacheCostsOnlyARebuild) {
  const std::string tables = convert("art", "out/a") + convert("art", "out/b", "png") +
                             atlas("out/a", "out/c.json") + "[[colormap]]\noutput = 'out/d.bin'\n";
  write_file_atomically("art/a.png", drawing(1));
  build_here(tables);
  std::filesystem::remove_all(".palkiln");
  write_file_atomically("art/a.png", drawing(2));
  EXPECT_TRUE(build_here(tables + "hue-shift = 0").errors.empty());
  EXPECT_TRUE(build_here(tables + "hue-shift = 0", {.check = true}).errors.empty());
}

TEST_F(Build, WhatIsNoLongerMadeGoesAndCheckSaysSo) {
  write_file_atomically("v1/a.png", drawing(1));
  write_file_atomically("v2/b.png", drawing(2));
  build_here(convert("v1", "out"));
  build_here(convert("v2", "out"), {.check = true});
  EXPECT_THAT(build_here(convert("v2", "out")).removed, ElementsAre("out/a.tex"));
  EXPECT_EQ(build_here(convert("v2", "out", "png"), {.check = true}).errors.size(), 2);
  build_here(convert("v2", "out", "png"));
  EXPECT_THAT(names_below("out"), ElementsAre("b.png"));
}

TEST_F(Build, APaletteThatTablesStillNameOutlivesTheTableThatMadeIt) {
  const std::string reader = "[[colormap]]\npalette = 'a.pal'\noutput = 'a.bin'\n";
  build_here(reader + "[[palette-convert]]\noutput = 'a.pal'");
  EXPECT_TRUE(build_here(reader).errors.empty());
  EXPECT_TRUE(file_status("a.pal"));
}

TEST_F(Build, TablesThatSearchEachOthersOutputsDoNotFeedEachOther) {
  write_file_atomically("a.png", drawing(1));
  for (int round = 0; round < 4; ++round) {
    if (round == 2) std::filesystem::remove_all(".palkiln");
    EXPECT_TRUE(build_here(convert(".", "out/half", "png") + convert(".", "out/full", "png"))
                    .errors.empty());
    EXPECT_THAT(names_below("out"), ElementsAre("full/a.png", "half/a.png"));
  }
}

TEST_F(Build, ATableSeesOnlyTheOutputsThatItNames) {
  write_file_atomically("art/a.png", drawing(1));
  write_file_atomically("raw/b.png", drawing(2));
  const std::string tables =
      convert("art", "out/above") + convert("art/made", "out/named") + convert("raw", "art/made");
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(build_here(tables).warnings.at(0).text, HasSubstr("leaves out art/made"));
    EXPECT_THAT(names_below("out"), ElementsAre("above/a.tex", "named/b.tex"));
  }
}

// A project and its art, changed at random. Inputs and outputs overlap in every way.
class RandomProject {
 public:
  explicit RandomProject(unsigned seed) : random_(seed) {
    for (int i = 0; i < 4; ++i) draw();
    for (int i = 0; i < 2; ++i) tables_.push_back(any_table());
  }

  const Files& own_files() const { return own_; }

  void give_up(const std::string& name) { own_.erase(name); }

  // What a table that is gone has left in a folder that another still reads is now the user's.
  void inherit() {
    const auto lies_in = [](const std::string& path, const std::string& place) {
      return (path + '/').starts_with(place + '/');
    };
    const std::set<std::string> outputs = values_of("output");
    for (const auto& file : files_below("live")) {
      const std::string& name = file.first;
      const auto makes_it = [&](const std::string& output) {  // An atlas has several pages.
        return name.starts_with(output.substr(0, output.find('.')));
      };
      for (const std::string& input : values_of("input")) {
        if (lies_in(name, input) && std::ranges::none_of(outputs, makes_it) &&
            std::ranges::any_of(former_outputs_, std::bind_front(lies_in, input)))
          own_.insert(file);
      }
    }
  }

  void edit() {
    former_outputs_.merge(values_of("output"));
    const Files all = files_below("live");
    switch (below(8)) {
      case 0:
      case 1: draw(); break;
      case 2: remove(std::next(all.begin(), below(all.size()))->first); break;
      case 3: tables_.push_back(any_table()); break;
      case 4: tables_.erase(tables_.begin() + below(tables_.size()), tables_.end()); break;
      case 5: palette_ = pick({"desert", "vga"}); break;
      default: tables_[below(tables_.size())] = any_table();
    }
    if (tables_.empty()) tables_.push_back(any_table());
    put("palkiln.toml", to_bytes(fmt::format("palette = '{}'\n{}", palette_, join(tables_, ""))));
  }

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[below(words.size())];
  }

  std::set<std::string> values_of(const std::string& key) const {
    std::set<std::string> values;
    for (const std::string& table : tables_) {
      if (const std::size_t at = table.find(key + " = '"); at != std::string::npos)
        values.emplace(split(std::string_view(table).substr(at), "'*").at(1));
    }
    return values;
  }

  void put(const std::string& name, const Bytes& bytes) {
    write_file_atomically("live/" + name, own_[name] = bytes);
  }

  void remove(const std::string& name) {
    own_.erase(name);
    remove_file("live/" + name);
  }

  void draw() {
    const std::string folder = pick({"art/", "art/", "art/sub/", "raw/", "raw/", "out/"});
    const std::string name = pick({"a.png", "b.png", "c.png", "z-1.png"});
    put(folder + name, drawing(random_()));
  }

  std::string any_table() {
    const std::string input =
        pick({"art", "art", "raw", "raw", "art/*.png", "art/sub", "out", "."});
    const std::string folder = pick({"out", "out/x", "out/y", "made", "art", "art/sub"});
    const int kind = below(6);
    if (kind == 0)
      return fmt::format("[[palette-convert]]\noutput = '{}/{}'\n", folder,
                         pick({"p.pal", "a.png"}));
    return kind < 3 ? atlas(input, folder + pick({"/z.json", "/z-1.json", "/a.json"}))
                    : convert(input, folder, pick({"tex", "png", "pcx"}));
  }

  std::mt19937 random_;
  Files own_;
  std::string palette_ = "desert";
  std::vector<std::string> tables_;
  std::set<std::string> former_outputs_;
};

bool builds(const Path& folder, const BuildOptions& options = {}) try {
  return build(load_project(folder), options).errors.empty();
} catch (const Error&) {
  return false;
}

TEST_F(Build, AnyEditsSpareTheUsersFilesAndEndAsACleanBuildDoes) {
  constexpr int kProjects = kOwnShell == Shell::kWindows ? 4 : 60;  // Files are slow under Wine.
  int comparisons = 0;
  for (unsigned seed = 0; seed < kProjects; ++seed) {
    std::filesystem::remove_all("live");
    RandomProject project(seed);
    for (int step = 0; step < 10; ++step) {
      project.edit();
      const Files& own = project.own_files();
      SCOPED_TRACE(
          fmt::format("seed {}, step {}:\n{}", seed, step, as_text(own.at("palkiln.toml"))));
      const bool is_built = builds("live");
      for (const auto& [name, bytes] : Files(own)) {
        if (file_status("live/" + name) && read_file("live/" + name) == bytes) continue;
        ASSERT_TRUE(is_kept(bytes, "live")) << name;
        project.give_up(name);
      }

      if (is_built) project.inherit();
      std::filesystem::remove_all("clean");
      for (const auto& [name, bytes] : own) write_file_atomically("clean/" + name, bytes);
      if (!builds("clean")) continue;
      ++comparisons;
      ASSERT_TRUE(is_built) << build(load_project("live")).errors.at(0).line();
      ASSERT_EQ(names_below("live"), names_below("clean"));
      ASSERT_TRUE(work_below("live") == work_below("clean"));
      ASSERT_TRUE(builds("live", {.check = true}));
    }
  }
  EXPECT_GT(comparisons, 2.5 * kProjects);
}

}  // namespace
}  // namespace palkiln
