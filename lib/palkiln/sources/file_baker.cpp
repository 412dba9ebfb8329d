#include "palkiln/sources/file_baker.h"

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/sources/working_files.h"

namespace palkiln {
namespace {

PictureFile open_for(const Input& input, const ConvertOptions& options, DecodeOptions decoding,
                     bool may_stream) {
  const auto growth = [&](Size size) {
    return std::ranges::max(size, scaled_size(size, options), {}, &Size::area);
  };
  decoding.may_stream = may_stream;
  PictureFile file = load_picture(input, std::move(decoding), growth);
  file.picture.may_borrow_key = input.member != nullptr;
  file.picture.is_keyed = input.relative.filename().string().starts_with('{');  // As in Quake.
  return file;
}

}  // namespace

void recall_colors(const Input& input, Picture& picture, const Palette& palette,
                   const BakeContext& context) {
  IndexedPicture* indexed = picture.indexed();
  if (indexed == nullptr || !indexed->colors.empty()) return;
  if (input.member && !input.member->colors.empty()) {
    if (input.member->colors != colors_of(palette)) indexed->colors = input.member->colors;
  } else if (context.history) {
    // A part of a file does not show which entries the rest has.
    const bool is_whole = !input.member && !input.part;
    PaletteHistory::Fits fits;
    if (indexed->palette_crc != 0) fits = std::bind_front(fits_crc, std::cref(*indexed));
    indexed->made_with = in_context(input.path.generic_string(), [&] {
      return context.history->state_of_file(
          input.path, is_whole ? used_indices(indexed->texture) : IndexSet::all(), fits);
    });
  }
}

FileBaker::FileBaker(Palette palette, const ConvertOptions& options, const BakeContext& context)
    : FileBaker(std::make_shared<Baker>(std::move(palette), options, context)) {}

FileBaker::FileBaker(std::shared_ptr<const Baker> baker) : baker_(std::move(baker)) {
  if (!baker_->options().glow.empty() && baker_->palette().glowing().empty())
    throw UsageError("{} needs fullbrights; give {} or {}", Flag("--glow"),
                     Flag("--engine", "quake"), Flag("--fullbright"));
}

SearchOptions FileBaker::search_options(const Selection& selection, const Path& output) const {
  return {.read = read_options(baker_->options()),
          .output = output,
          .selection = selection,
          .masks = baker_->palette().glowing().empty() ? Masks::kWarnedOf : Masks::kLeftOut};
}

std::vector<Path> FileBaker::masks_for(const Input& input) const {
  if (!baker_->options().glow.empty()) return {baker_->options().glow};
  if (baker_->palette().glowing().empty()) return {};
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
                       : appearance(load_glow_mask(masks[0], input), baker_->palette());
}

SourceFile FileBaker::open(const Input& input, bool may_stream) const {
  RgbaImage mask = load_mask(input);
  SourceFile source{open_for(input, baker_->options(),
                             decode_options(baker_->options(), baker_->palette(),
                                            baker_->context().history.get()),
                             may_stream),
                    std::move(mask)};
  if (!baker_->context().input_palette && !baker_->options().keep_indices)
    recall_colors(input, source.picture, baker_->palette(), baker_->context());
  return source;
}

Prepared FileBaker::prepare(const Input& input, SourceFile& source) const {
  return in_context(input.name(), [&] {
    return baker_->prepare(std::move(source.picture), std::move(source.glow_mask));
  });
}

BakedFile FileBaker::bake(const Input& input, SourceFile source) const {
  const std::string name = input.name();
  Baked baked = in_context(
      name, [&] { return baker_->bake(std::move(source.picture), std::move(source.glow_mask)); });
  baked.warnings = about(name, std::move(baked.warnings));
  return {std::move(baked), std::move(source.memory)};
}

PreparedFile load_colors(const Input& input, const std::optional<LoadedPalette>& loaded,
                         const ConvertOptions& options, const Palette& stand_in) {
  PictureFile file =
      open_for(input, options,
               loaded ? decode_options(options, loaded->palette, loaded->history.get())
                      : decode_options(options, stand_in),
               false);
  const std::optional<Palette> palette = loaded ? std::optional(loaded->palette) : std::nullopt;
  const BakeContext context{.history = loaded ? loaded->history : nullptr};
  if (!options.keep_indices) recall_colors(input, file.picture, {}, context);
  Prepared prepared = in_context(input.name(), [&] {
    return prepare_colors(std::move(file.picture), palette, options, stand_in, context);
  });
  prepared.warnings = about(input.name(), std::move(prepared.warnings));
  return {std::move(prepared), std::move(file.memory)};
}

}  // namespace palkiln
