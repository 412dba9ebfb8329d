#include "palkiln/jobs/wad/wad_section.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/quake_picture.h"
#include "palkiln/formats/keys.h"
#include "palkiln/formats/pictures/metadata.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

using Kind = WadSection::Kind;

ConvertOptions options_for(Kind kind, ConvertOptions convert) {
  BakeOptions& options = convert.bake;
  if (kind == Kind::kSprites) {
    options.default_origin = Anchor::kBottomCenter;
    return convert;
  }
  if (kind != Kind::kTextures) options.adjust.scale = options.adjust.pixel_aspect = 1.0;
  options.origin.reset();
  options.outline.reset();
  options.trim = false;
  options.quantize.wrap = options.quantize.wrap || kind != Kind::kGraphics;
  if (kind == Kind::kTextures) options.mips = kMiptexLevels;
  return convert;
}

}  // namespace

WadSection::WadSection(Kind kind, std::span<const Path> sources, const WadJob& job,
                       const Palette& palette, const Selection& selection)
    : kind_(kind),
      is_quake_(job.palette.engine == Engine::kQuake),
      tall_patches_(job.tall_patches),
      baker_(std::make_shared<FileBaker>(palette, options_for(kind, job.convert))) {
  try {
    inputs_ =
        InputSet(sources, kind == Kind::kLumps
                              ? SearchOptions{.selection = {selection.is_made, selection.skip},
                                              .opens_archives = false,
                                              .takes_all = true}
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

std::string WadSection::lump_name(const Input& input) const {
  const std::string name = lump_for_stem(input.relative.stem().string());
  const std::size_t limit = is_quake_ ? 15 : 8;
  if (name.size() > limit) {
    throw Error("{}: the name has {} characters, and a lump's at most {}; rename the file",
                input.name(), name.size(), limit);
  }
  if (std::ranges::any_of(name, [](char c) { return c <= ' ' || c > '~'; })) {
    throw Error("{}: a lump's name must be ASCII, without spaces; rename the file", input.name());
  }
  return is_quake_ ? to_lower(name) : to_upper(name);
}

void WadSection::encode(Baked& baked, Lump& lump) const {
  Texture& texture = baked.texture();
  WarningList& warnings = baked.warnings;
  const IndexedImage& image = texture.image();
  if (texture.layer_count() > 1) warnings.push_back(frames_warning(texture.layer_count()));
  if (is_quake_) {
    if (kind_ != Kind::kTextures || is_see_through_name(lump.name))
      append(warnings,
             apply_key(texture, baker_->baker().palette(), baked.key, HoleStyle::kQuakeKey));
    lump.type = kind_ == Kind::kTextures ? LumpType::kMiptex : LumpType::kPicture;
    lump.bytes = kind_ == Kind::kTextures ? encode_miptex(texture, lump.name) : encode_qpic(image);
    return;
  }
  if (kind_ == Kind::kGraphics && !tall_patches_ && (image.width > 320 || image.height > 200)) {
    throw Error("it is {}x{}, and Doom's screen 320x200; --tall-patches writes it for source ports",
                image.width, image.height);
  }
  if (kind_ == Kind::kPatches && !tall_patches_ && image.height > 128)
    warnings.push_back({Warning::Kind::kEngine, "Doom repeats a wall after 128 rows"});
  lump.bytes =
      kind_ == Kind::kFlats ? encode_doom_flat(image) : encode_doom_patch(image, tall_patches_);
}

std::vector<Lump> WadSection::make_lumps(Product& product) const {
  std::vector<Lump> lumps(inputs_.size());
  for_each_picture(inputs_, product, [&](std::size_t i, WarningList& warnings) {
    const Input input = inputs_[i];
    Lump& lump = lumps[i] = {lump_name(input)};
    if (kind_ == Kind::kLumps) {
      lump.bytes = in_context(input.name(), [&] { return read_file(input.path); });
      lump.type = LumpType::kPalette;  // Which to Quake is any plain lump.
      return;
    }
    BakedFile baked = baker_->bake(input);
    in_context(input.name(), [&] { encode(baked, lump); });
    warnings = about(input.name(), std::move(baked.warnings));
  });
  return lumps;
}

}  // namespace palkiln
