#include "palkiln/jobs/palette/index_moves.h"

#include "palkiln/base/bytes.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/shell.h"

namespace palkiln {
namespace {

std::string spell_moves(const EntryMap& moves) {
  std::vector<std::string> parts;
  for (const RampPair& run : runs_of(moves))
    parts.push_back(run.from.to_string() + ':' + run.to.to_string());
  return join(parts, ",");
}

}  // namespace

std::vector<RampPair> runs_of(const EntryMap& moves) {
  std::vector<RampPair> runs;
  for (const int from : moves.followed.indices()) {
    if (from == 0 || !moves.followed.contains(from - 1) || moves.to[from] != moves.to[from - 1] + 1)
      runs.emplace_back();
    runs.back().from.insert(from);
    runs.back().to.insert(moves.to[from]);
  }
  return runs;
}

void tell_how_to_remap(Product& product, const PaletteOptions& before, const Path& after,
                       const EntryMap& moves) {
  product.figures.emplace_back("map", spell_moves(moves));
  if (moves.followed.empty()) return;

  std::vector<std::string> words = {"palkiln", "palette",
                                    "remap",   "ART",
                                    "--from",  before.palette.generic_string(),
                                    "-p",      after.generic_string()};
  PaletteOptions rules;
  OptionList list;
  add_palette_rules(list, rules);
  rules = before;
  for (const Option& option : list) {
    if (option.get() != option.initial) append(words, option.arguments());
  }
  append(words, {"--map", spell_moves(moves), "-o", "remapped"});

  const std::string advice = "To carry the indexed pictures in ART over to the new palette:";
  product.figures.emplace_back("remap_command", shell_line(words));
  if (is_standard_stream(after)) {
    append(product.notes, {advice, shell_line(words)});
  } else {
    product.text += advice + '\n' + shell_line(words) + '\n';
  }
}

}  // namespace palkiln
