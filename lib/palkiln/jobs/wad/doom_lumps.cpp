// A mod's lumps that lie between no markers.

#include <algorithm>
#include <array>

#include "palkiln/base/file_names.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/formats/png/png_chunks.h"
#include "palkiln/jobs/wad/doom_mod.h"

namespace palkiln {
namespace {

void check_plain_lump(const DoomMod& mod, const Lump& lump) {
  if (is_section_marker(lump.name))
    throw Error(
        "palkiln writes the markers itself; put the pictures into sprites/, flats/ and patches/");
  if (has_word("ANIMATED SWITCHES", lump.name) && std::ranges::count(lump.bytes, 0) == 0)
    throw Error("source ports read this lump in a binary form, and this is text");
  if (mod.is_for_ports) return;
  const Bytes old = mod.game.read(lump.name);
  const std::optional<Size> screen = raw_screen_size(lump.name, mod.game.engine());
  if (screen ? lump.bytes.size() < screen->area() || is_png(lump.bytes)
             : is_doom_patch(old) && !is_doom_patch(lump.bytes))
    throw Error(
        "the game draws this lump, and cannot read it in this form; put the picture into "
        "graphics/");
  if (has_word("ENDOOM TINTTAB FOGMAP GENMIDI", lump.name) && lump.bytes.size() < old.size())
    throw Error("it has {} bytes, and the game reads {}", lump.bytes.size(), old.size());
  if (is_png(lump.bytes))
    mod.warn(
        lump,
        "it was copied as a PNG, which only source ports read; in graphics/ it would be converted");
}

// The engine finds every lump by its name alone, whatever markers it lies between.
void check_hides_nothing(const DoomMod& mod, const std::vector<Lump>& lumps,
                         std::string_view folder) {
  for (const Lump& lump : mod.is_for_ports ? std::span<const Lump>() : lumps) {
    const std::string theirs = mod.game.folder_of(lump.name);
    const bool is_alike = theirs == folder || (folder == "graphics" && theirs == "patches");
    const bool is_picture = &lumps != &mod.graphics ||
                            raw_screen_size(lump.name, mod.game.engine()) ||
                            is_doom_patch(mod.game.read(lump.name));
    if (!theirs.empty() && (!is_alike || !is_picture))
      mod.refuse(lump, fmt::format("the game has a lump {} of another kind{}, and would take one "
                                   "for the other; rename it",
                                   lump.name, theirs == "graphics" ? "" : ", among its " + theirs));
  }
}

// Where Doom draws the pictures that mods most often replace. Their origins lie in the rectangle
// from `first` to `last`. No pixel may be above the row `top`, which keeps the status bar's
// pictures within the bar.
struct Post {
  std::string_view names;
  Point first, last = first;
  int top = 0;
};

constexpr auto kPosts = std::to_array<Post>({
    {"TITLEPIC CREDIT HELP HELP? VICTORY2 ENDPIC INTERPIC WIMAP? BOSSBACK", {0, 0}},
    {"STBAR", {0, 168}, {0, 168}, 168},
    {"STARMS", {104, 168}, {104, 168}, 168},
    {"STF[BDEGKOST]*", {143, 168}, {143, 168}, 168},
    {"STTPRCNT", {90, 171}, {221, 171}, 168},
    {"STTNUM?", {2, 171}, {207, 171}, 168},
    {"STGNUM?", {111, 172}, {135, 182}, 168},
    {"STYSNUM?", {111, 172}, {288, 191}, 168},
    {"STKEYS?", {239, 171}, {239, 191}, 168},
    {"M_DOOM", {94, 2}},
    {"M_NGAME M_OPTION M_LOADG M_SAVEG M_RDTHIS M_QUITG", {97, 64}, {97, 144}},
    {"M_NEWG", {96, 14}},
    {"M_SKILL M_EPISOD M_SVOL", {54, 38}, {60, 38}},
    {"M_EPI? M_JKILL M_ROUGH M_HURT M_ULTRA M_NMARE", {48, 63}, {48, 127}},
    {"M_OPTTTL", {108, 15}},
    {"M_SKULL?", {16, 32}, {65, 144}},
    {"M_PAUSE", {126, 4}},
});

Rect box_of(ByteView patch) {
  const IndexedImage image = patch_pixels(patch);
  const Point origin = image.origin.value_or(Point{});
  return {-origin.x, -origin.y, image.width, image.height};
}

void check_stays_on_screen(const DoomMod& mod, const Lump& lump) {
  const Rect box = box_of(lump.bytes);
  const auto names_it = [&](const Post& post) {
    return std::ranges::any_of(split(post.names, " "), [&](std::string_view glob) {
      return matches_wildcard(glob, lump.name);
    });
  };
  const Bytes old = mod.game.read(lump.name);
  const Rect was = is_doom_patch(old) ? box_of(old) : Rect{};
  if (box.x >= was.x && box.y >= was.y && box.right() <= was.right() &&
      box.bottom() <= was.bottom())
    return;

  if (const auto post = std::ranges::find_if(kPosts, names_it);
      post != kPosts.end() && mod.game.engine() == Engine::kDoom) {
    // Numbers are drawn leftward, up to three digits, and the first of them from x = 44.
    const bool has_room = !lump.name.starts_with("STTNUM") || 44 - 3 * box.width + box.x >= 0;
    if (has_room && post->first.x + box.x >= 0 && post->first.y + box.y >= post->top &&
        post->last.x + box.right() <= 320 && post->last.y + box.bottom() <= 200)
      return;
    throw Error(
        "at {}x{} with the origin {},{} it would leave its room on the screen, where Doom draws it "
        "at {},{}, and that stops the game; make it smaller, or give {} for source ports",
        box.width, box.height, -box.x, -box.y, post->last.x, post->last.y, Flag("--tall-patches"));
  }
  if (is_doom_patch(old))
    mod.warn(lump, fmt::format("it reaches beyond the game's own picture of {}x{}, and the game "
                               "stops if it crosses the screen's edge",
                               was.width, was.height));
}

}  // namespace

void check_lumps(const DoomMod& mod) {
  mod.for_each(mod.plain, [&](const Lump& lump) {
    if (!has_word("PLAYPAL COLORMAP", lump.name)) check_plain_lump(mod, lump);
  });
  check_hides_nothing(mod, mod.plain, "graphics");
  check_hides_nothing(mod, mod.graphics, "graphics");
  check_hides_nothing(mod, mod.sprites, "sprites");
  check_hides_nothing(mod, mod.flats, "flats");
}

void check_graphics(const DoomMod& mod) {
  for (const std::vector<Lump>* lumps : {&mod.plain, &mod.graphics}) {
    mod.for_each(*lumps, [&](const Lump& lump) {
      if (!mod.is_for_ports && is_doom_patch(lump.bytes) &&
          !raw_screen_size(lump.name, mod.game.engine()))
        check_stays_on_screen(mod, lump);
    });
  }
}

}  // namespace palkiln
