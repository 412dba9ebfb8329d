#include "palkiln/jobs/wad/wad_section.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/quake_names.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

using Kind = WadSection::Kind;

// What a job says of size and place is meant for its sprites, and what a rule says for its
// pictures.
ConvertOptions options_for(Kind kind, ConvertOptions options, const ConvertOptions& jobs) {
  if (kind == Kind::kSprites) return options;
  const auto reset = [&](auto field) {
    if (options.*field == jobs.*field) options.*field = ConvertOptions().*field;
  };
  if (kind != Kind::kTextures) {
    reset(&ConvertOptions::scale);
    reset(&ConvertOptions::pixel_aspect);
  }
  reset(&ConvertOptions::origin);
  reset(&ConvertOptions::outline);
  reset(&ConvertOptions::trim);
  options.wrap = options.wrap || kind != Kind::kGraphics;
  return options;
}

void check_lump_name(const std::string& name, std::size_t limit) {
  if (name.size() > limit)
    throw Error("the name has {} characters, and a lump's at most {}; rename the file", name.size(),
                limit);
  if (std::ranges::any_of(name, [](char c) { return c <= ' ' || c > '~'; }))
    throw Error("a lump's name must be ASCII, without spaces; rename the file");
}

}  // namespace

WadSection::WadSection(Kind kind, std::span<const Path> sources, const WadJob& job,
                       const LoadedPalette& loaded, const PlanContext& context)
    : kind_(kind),
      is_quake_(job.palette.engine == Engine::kQuake),
      is_for_ports_(is_for_ports(job)) {
  BakeContext known{.history = loaded.history};
  if (kind == Kind::kSprites) known.default_origin = Anchor::kBottomCenter;
  const auto make = [kind, known, is_quake = is_quake_, jobs = job.convert,
                     palette = loaded.palette](const ConvertOptions& given) {
    const ConvertOptions options = options_for(kind, given, jobs);
    Bakers bakers{FileBaker(palette, options, known), options.origin.has_value()};
    for (int i = 0; i < 4 && is_quake; ++i) {
      const bool is_unlit = i / 2 == 1, is_opaque = i % 2 == 1;
      Palette variant = palette;
      if (is_unlit && options.glow.empty()) variant.fullbright = {};
      if (is_opaque && variant.transparent)
        variant.excluded.insert(*std::exchange(variant.transparent, {}));
      bakers.quake.emplace_back(variant, options, known);
    }
    return bakers;
  };
  bakers_ = std::make_shared<ByRules<Bakers>>(job.convert, context.rules, make);

  const Selection& selection = context.selection;
  try {
    inputs_ =
        InputSet(sources, is_copied() ? SearchOptions{.selection = selection.uncut(),
                                                      .opens_archives = false,
                                                      .is_wanted = [](const Path&) { return true; }}
                                      : bakers_->unruled().plain.search_options(selection));
  } catch (const NoPictures&) {
    inputs_ = {};
  }
}

std::vector<Path> WadSection::files() const {
  std::vector<Path> paths = inputs_.paths();
  for (std::size_t i = 0; i < inputs_.size() && !is_copied(); ++i)
    append(paths, bakers_->of(inputs_[i]).plain.masks_for(inputs_[i]));
  return paths;
}

std::vector<Lump> WadSection::make_lumps(const Game& game, Product& product) const {
  std::vector<Lump> lumps(inputs_.size());
  append(product.warnings, inputs_.warnings());
  for_each_picture(inputs_, product, [&](std::size_t i, Warnings& warnings) {
    const Input input = inputs_[i];
    const std::string stem = input.relative.stem().string();
    const QuakeName quake = quake_name_for(stem);
    Lump& lump = lumps[i] = {.name = is_quake_ ? quake.lump : to_upper(lump_for_stem(stem)),
                             .source = input.name()};
    const bool holds_maps =
        !is_quake_ && kind_ == Kind::kLumps && extension_of(input.path) == ".wad";
    in_context(lump.source,
               [&] { check_lump_name(holds_maps ? "" : lump.name, is_quake_ ? 15 : 8); });
    if (is_copied()) {
      lump.bytes = in_context(lump.source, [&] { return read_file(input.path); });
      lump.type = LumpType::kPalette;  // Which to Quake is any plain lump.
    } else if (is_quake_) {
      make_quake_lump(input, quake.may_glow, lump, warnings);
    } else {
      make_doom_lump(input, game, lump, warnings);
    }
    warnings = about(lump.source, std::move(warnings));
  });
  return lumps;
}

}  // namespace palkiln
