// Heretic and Hexen look up one lump of a run by its name, and count on from there. So a mod that
// replaces only that lump stops the game, and a mod that replaces only another lump of the run has
// no effect.

#include "palkiln/base/file_names.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/jobs/wad/doom_mod.h"
#include "palkiln/palette/engine_rules.h"

namespace palkiln {
namespace {

// Globs for the names in each run, from mn_menu.c, sb_bar.c, in_lude.c and r_draw.c. Runs are
// separated by "|". The game's WAD gives the exact names and their order.
constexpr std::string_view kRuns =
    "TITLE HELP[12] CREDIT ORDER|FONTA_[SE] FONTA[0-9]*|FONTAY*|FONTB_[SE] "
    "FONTB[0-9]*|IN[0-9]|SMALLIN?|INRED?|"
    "M_SKL??|FBUL?0|M_[FCM]WALK?|SPINBK*|SPFLY*|SPMINO*|SPBOOT*|SPSHLD*|LIFEG*|USEARTI?|FACEA?|"
    "FACEB?|"
    "WPSLOT?|WPFULL?|WPIECE??|KEYSLOT?|ARMSLOT?|TRANTBL?";
constexpr std::string_view kHexenChains = "CHAIN CHAIN[0-9]";

bool is_in_run(std::string_view run, std::string_view name) {
  return std::ranges::any_of(split(run, " "),
                             [&](std::string_view glob) { return matches_wildcard(glob, name); });
}

// The unbroken stretch of the game's `names` around `member` that fits the globs of `run`.
std::vector<std::string> run_around(const std::vector<std::string>& names, std::string_view run,
                                    const std::string& member) {
  auto first = std::ranges::find(names, member), end = first;
  if (first == names.end()) return {};
  while (first != names.begin() && is_in_run(run, *(first - 1))) --first;
  while (end != names.end() && is_in_run(run, *end)) ++end;
  return {first, end};
}

}  // namespace

void settle_runs(DoomMod& mod) {
  if (!is_raven(mod.game.engine())) return;
  std::vector<std::string_view> runs = split(kRuns, "|");
  if (mod.game.engine() == Engine::kHexen) runs.push_back(kHexenChains);
  const std::vector<std::string> names = mod.game.names_in("graphics", true);

  std::vector<Lump> members = mod.plain, settled;
  append(members, mod.graphics);
  for (const Lump& member : members) {
    const auto run = std::ranges::find_if(
        runs, [&](std::string_view own) { return is_in_run(own, member.name); });
    if (run == runs.end() || std::ranges::count(settled, member.name, &Lump::name) != 0) continue;
    if (!mod.game.is_known() && !mod.is_for_ports)
      mod.refuse(
          member,
          Message::format(
              "the game finds it by its place among other lumps, which the mod needs too; give {}",
              Flag("--iwad")));

    std::vector<std::string> added;
    for (const std::string& name : run_around(names, *run, member.name)) {
      const auto own = std::ranges::find(members, name, &Lump::name);
      settled.push_back(own != members.end() ? *own : Lump{name, mod.game.read(name)});
      if (own == members.end()) added.push_back(name);
    }
    if (!added.empty())
      mod.product.notes.push_back(
          fmt::format("{} came from the game, which finds {} by its place among them",
                      count_of(added.size(), "lump"), member.name));
  }
  for (std::vector<Lump>* lumps : {&mod.plain, &mod.graphics})
    std::erase_if(*lumps, [&](const Lump& lump) {
      return std::ranges::count(settled, lump.name, &Lump::name) != 0;
    });
  append(mod.graphics, settled);
}

}  // namespace palkiln
