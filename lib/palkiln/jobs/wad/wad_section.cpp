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

ConvertOptions options_for(Kind kind, ConvertOptions options) {
  if (kind == Kind::kSprites) return options;
  if (kind != Kind::kTextures) options.scale = options.pixel_aspect = 1.0;
  options.origin.reset();
  options.outline.reset();
  options.trim = false;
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
                       const LoadedPalette& loaded, const Selection& selection)
    : kind_(kind),
      is_quake_(job.palette.engine == Engine::kQuake),
      is_for_ports_(is_for_ports(job)),
      places_sprites_(job.convert.origin && kind == Kind::kSprites) {
  const ConvertOptions options = options_for(kind, job.convert);
  const Palette& palette = loaded.palette;
  BakeContext context{.history = loaded.history};
  if (kind == Kind::kSprites) context.default_origin = Anchor::kBottomCenter;
  baker_ = std::make_shared<FileBaker>(palette, options, context);
  for (int i = 0; i < 4 && is_quake_; ++i) {
    const bool is_unlit = i / 2 == 1, is_opaque = i % 2 == 1;
    Palette variant = palette;
    if (is_unlit && options.glow.empty()) variant.fullbright = {};
    if (is_opaque && variant.transparent)
      variant.excluded.insert(*std::exchange(variant.transparent, {}));
    quake_bakers_[i / 2][i % 2] = std::make_shared<FileBaker>(variant, options, context);
  }
  try {
    inputs_ = InputSet(sources, kind == Kind::kLumps
                                    ? SearchOptions{.selection = selection.uncut(),
                                                    .opens_archives = false,
                                                    .is_wanted = [](const Path&) { return true; }}
                                    : baker_->search_options(selection));
  } catch (const NoPictures&) {
    inputs_ = {};
  }
}

std::vector<Path> WadSection::files() const {
  std::vector<Path> paths = inputs_.paths();
  if (kind_ != Kind::kLumps)
    std::ranges::move(baker_->masks_for(inputs_), std::back_inserter(paths));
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
    if (kind_ == Kind::kLumps) {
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
