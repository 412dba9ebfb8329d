#include "palkiln/sources/file_baker.h"

#include <algorithm>

#include "palkiln/bake/layer.h"
#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"

namespace palkiln {

FileBaker::FileBaker(Palette palette, const ConvertOptions& options, const BakeExtras& extras)
    : baker_(std::move(palette), options.bake, extras),
      decode_{options.read, options.bake.adjust.tone.exposure},
      glow_(options.glow),
      trusts_archives_(!extras.input_palette && !options.bake.keep_indices) {
  if (!glow_.empty() && baker_.palette().glowing().empty())
    throw UsageError("--glow needs fullbrights; give --engine quake or --fullbright");
}

SearchOptions FileBaker::search_options(const Selection& selection, const Path& output) const {
  return {.read = decode_,
          .output = output,
          .selection = selection,
          .masks = baker_.palette().glowing().empty() ? Masks::kWarnedOf : Masks::kLeftOut};
}

std::vector<Path> FileBaker::masks_for(const Input& input) const {
  if (!glow_.empty()) return {glow_};
  if (input.path.empty() || baker_.palette().glowing().empty()) return {};
  const std::optional<Path> beside = glow_mask_beside(input.path);
  return beside ? std::vector{*beside} : std::vector<Path>();
}

std::vector<Path> FileBaker::masks_for(const InputSet& inputs) const {
  std::vector<Path> masks;
  for (std::size_t i = 0; i < inputs.size(); ++i) append(masks, masks_for(inputs[i]));
  return masks;
}

RgbaImage FileBaker::load_mask(const Input& input) const {
  const std::vector<Path> masks = masks_for(input);
  return masks.empty() ? RgbaImage()
                       : appearance(load_glow_mask(masks[0], input), baker_.palette());
}

SourceFile FileBaker::open(const Input& input, bool may_stream) const {
  RgbaImage mask = load_mask(input);
  DecodeOptions options = decode_;
  options.may_stream = may_stream;
  const auto growth = [&](Size size) {
    return std::ranges::max(size, scaled_size(size, baker_.options().adjust), {}, &Size::area);
  };
  SourceFile source{load_picture(input, std::move(options), growth), std::move(mask)};

  // An archive's own palette says what its bare indices mean, unless the user does.
  IndexedPicture* indexed = source.picture.indexed();
  if (input.member && indexed != nullptr && indexed->colors.empty() && trusts_archives_ &&
      input.member->colors != colors_of(baker_.palette()))
    indexed->colors = input.member->colors;
  return source;
}

BakedFile FileBaker::bake(const Input& input, SourceFile source) const {
  const std::string name = input.name();
  Baked baked = in_context(
      name, [&] { return baker_.bake(std::move(source.picture), std::move(source.glow_mask)); });
  baked.warnings = about(name, std::move(baked.warnings));
  return {std::move(baked), std::move(source.memory)};
}

}  // namespace palkiln
