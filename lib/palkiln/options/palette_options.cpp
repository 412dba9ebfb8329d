#include "palkiln/options/palette_options.h"

#include "palkiln/base/text.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

Transparency parse_transparency(std::string_view text) {
  if (text == "auto" || text == "none") return {.automatic = text == "auto"};
  const std::optional<int> index = to_int(text);
  if (!index || *index < 0 || *index >= kPaletteSize) {
    throw UsageError("found \"{}\"; expected auto, none or an index from 0 to 255", text);
  }
  return {.automatic = false, .index = *index};
}

int parse_bits(std::string_view text) {
  return parse_choice(text, std::array<std::string, 2>{"6", "8"}) == 0 ? 6 : 8;
}

std::string spell_transparency(const Transparency& choice) {
  return choice.automatic ? "auto" : choice.index ? std::to_string(*choice.index) : "none";
}

}  // namespace

void add_palette_options(OptionList& list, PaletteOptions& options, PaletteUse use) {
  list.begin_group("Palette");
  Option& palette =
      list.palette("palette", options.palette, "A palette file, or the built-in desert or vga");
  palette.letter = 'p';
  palette.environment = "PALKILN_PALETTE";
  palette.is_common = true;
  palette.is_in_fingerprint = false;
  add_palette_rules(list, options, use);
}

void add_palette_rules(OptionList& list, PaletteOptions& options, PaletteUse use) {
  list.share(options);
  list.begin_group("Palette");
  list.add("palette-bits", options.read.bits,
           Syntax<int>{"6|8", parse_bits, integer_syntax(6, 8).spell},
           "A raw palette's depth (default 6 if no value is above 63)")
      .kind = Option::Kind::kInteger;
  list.integer("palette-number", options.read.number, 0, 255, "Which of a PLAYPAL's palettes");
  list.choice("engine", options.engine, kEngineNames,
              "Follow this engine's reserved indices and colormap layout")
      .is_common = true;
  list.add(
          "transparent", options.transparent,
          Syntax<Transparency>{"auto|none|N", parse_transparency, spell_transparency, true, "auto"},
          "The index that stands for a hole")
      .show_default();
  list.define_ranges();
  if (use >= PaletteUse::kMatching)
    list.add("exclude", options.exclude, ranges_syntax(), "Entries never to choose, as 7,224-255");
  if (use >= PaletteUse::kLighting) {
    list.add("fullbright", options.fullbright, ranges_syntax(),
             "Entries that glow: never shaded, and never chosen for an ordinary pixel or shade");
  }
  if (use >= PaletteUse::kBaking) add_cycle_option(list, options);
  for (Option* option : list.within(options)) option->reach = Option::Reach::kProject;
}

void add_cycle_option(OptionList& list, PaletteOptions& options) {
  list.add("cycle", options.cycle, ramps_syntax(),
           "Ramps that cycle, as 192-199,200-203; no ordinary pixel gets their entries")
      .reach = Option::Reach::kProject;
}

}  // namespace palkiln
