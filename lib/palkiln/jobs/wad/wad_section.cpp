#include "palkiln/jobs/wad/wad_section.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/quake_names.h"
#include "palkiln/formats/engines/quake_picture.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/formats/keys.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

using Kind = WadSection::Kind;

// The job's own scale, origin, outline and trim are meant for sprites, so other kinds of lump drop
// them. Quake's textures keep the scale. A value that differs from the job's came from a rule for
// this picture, and stays.
ConvertOptions options_for(Kind kind, bool is_quake, ConvertOptions options,
                           const ConvertOptions& jobs) {
  if (kind == Kind::kSprites) return options;
  const auto reset = [&](auto field) {
    if (options.*field == jobs.*field) options.*field = ConvertOptions().*field;
  };
  if (kind != Kind::kTextures || !is_quake) {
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

// Other data can begin like a patch.
bool is_whole_patch(ByteView bytes) try {
  return is_doom_patch(bytes) && !patch_pixels(bytes).empty();
} catch (const Error&) {
  return false;
}

std::size_t count_files(std::span<const Path> sources, const Selection& selection) try {
  return InputSet(sources, every_file(selection)).size();
} catch (const NoPictures&) {
  return 0;
}

}  // namespace

WadSection::WadSection(Kind kind, std::span<const Path> sources, const WadJob& job,
                       const LoadedPalette& loaded, const PlanContext& context, Path finale_palette)
    : kind_(kind),
      is_quake_(job.palette.engine == Engine::kQuake),
      is_for_ports_(is_for_ports(job)),
      is_zipped_(writes_pk3(job)),
      finale_palette_(std::move(finale_palette)) {
  BakeContext known{.history = loaded.history};
  if (kind == Kind::kLumps)
    follower_.emplace(loaded.palette,
                      ConvertOptions{.metric = job.convert.metric,
                                     .keep_indices = job.convert.keep_indices,
                                     .map = job.convert.map},
                      known);
  if (kind == Kind::kSprites) known.default_origin = Anchor::kBottomCenter;
  const auto make = [kind, known, is_quake = is_quake_, jobs = job.convert,
                     palette = loaded.palette](const ConvertOptions& given) {
    const ConvertOptions options = options_for(kind, is_quake, given, jobs);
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

  SearchOptions search = every_file(context.selection);
  if (!is_copied()) {
    search = bakers_->without_rules().plain.search_options(context.selection);
    search.takes_lumps = !is_quake_;
  }
  try {
    inputs_ = InputSet(sources, search);
    skipped_ = inputs_.skipped();
  } catch (const NoPictures&) {
    skipped_ = count_files(sources, context.selection);
  }
}

bool WadSection::is_copied() const {
  using enum Kind;
  return kind_ == kLumps || kind_ == kColormaps || kind_ == kAcs || kind_ == kVoices ||
         kind_ == kVoxels || kind_ == kByPath;
}

// In a PK3 some files keep their paths, since scripts and maps may name them by those.
std::string WadSection::name_for(const Input& input) const {
  const std::string stem = input.relative.stem().string();
  std::string name = is_quake_ ? quake_name_for(stem).lump : to_upper(lump_for_stem(stem));
  const bool is_png_by_path = is_zipped_ && (kind_ == Kind::kTextures || kind_ == Kind::kHires);
  if (kind_ == Kind::kByPath || is_png_by_path) {
    const std::vector<std::string> parts = parts_of(input.path);
    const std::size_t count = parts_of(input.relative).size() + 1;
    Path path = join(std::span(parts).last(std::min(count, parts.size())), "/");
    if (is_png_by_path) path.replace_filename(stem + ".png");
    return path.generic_string();
  }
  const bool holds_maps = !is_quake_ && kind_ == Kind::kLumps && extension_of(input.path) == ".wad";
  if (!holds_maps) check_lump_name(name, is_quake_ ? 15 : 8);
  return name;
}

// A picture among the lumps that are copied has indices too, which must follow an edit of the
// palette. It keeps its bytes if none of them has moved.
void WadSection::follow_palette(Input input, const Game& game, Lump& lump,
                                Warnings& warnings) const {
  const std::optional<Size> screen = raw_screen_size(lump.name, game.engine());
  const bool is_screen = screen && lump.bytes.size() == screen->area();
  const bool is_picture = is_quake_ ? is_qpic(lump.bytes) : is_screen || is_whole_patch(lump.bytes);
  if (!is_picture || lump.name == kFinalePicture || !follower_) return;
  input.format = is_quake_ ? "qpic" : is_screen ? "doom-flat" : "doom-patch";
  if (is_screen) input.size = screen;
  SourceFile source = follower_->open(input);
  const Bytes old = source.picture.indexed()->texture.image().pixels;
  BakedFile baked = follower_->bake(input, std::move(source));
  if (baked.texture.image().pixels == old) return;
  warnings = std::move(baked.warnings);
  if (is_quake_)
    append(warnings,
           apply_key(baked.texture, follower_->baker().palette(), baked.key, HoleStyle::kQuakeKey));
  const IndexedImage& image = baked.texture.image();
  lump.bytes = is_quake_   ? encode_qpic(image)
               : is_screen ? image.pixels
                           : encode_doom_patch(image, true);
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
    Lump& lump = lumps[i] = {.source = input.name()};
    lump.name = in_context(lump.source, [&] { return name_for(input); });
    if (is_copied()) {
      lump.bytes = in_context(lump.source, [&] { return read_file(input.path); });
      lump.type = LumpType::kPalette;  // Quake gives this type to any plain lump.
      follow_palette(input, game, lump, warnings);
    } else if (is_quake_) {
      make_quake_lump(input, quake_name_for(input.relative.stem().string()).may_glow, lump,
                      warnings);
    } else {
      make_doom_lump(input, game, lump, warnings);
    }
    warnings = about(lump.source, std::move(warnings));
  });
  return lumps;
}

}  // namespace palkiln
