#include "palkiln/jobs/palette/palette_remap_job.h"

#include <algorithm>

#include "palkiln/base/text.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/options/shared_options.h"

namespace palkiln {
namespace {

void parse_moves(std::string_view text, std::vector<IndexMove>& moves) {
  for (const std::string_view part : split(text, ",")) {
    const auto sides = split(part, ":");
    if (sides.size() != 2) throw UsageError("found \"{}\"; expected OLD:NEW, as 4-6:11-13", part);
    const Bytes from = IndexSet::parse(sides[0]).indices();
    const Bytes to = IndexSet::parse(sides[1]).indices();
    if (to.size() != 1 && to.size() != from.size()) {
      throw UsageError("found \"{}\", which maps {} entries to {}; expected as many, or one", part,
                       from.size(), to.size());
    }
    for (std::size_t i = 0; i < from.size(); ++i) moves.push_back({from[i], to[i % to.size()]});
  }
}

bool was_made_with(const IndexedPicture& picture, const Palette& palette) {
  if (picture.colors.empty()) return !is_stale(picture, palette);
  return std::ranges::all_of(used_indices(picture.texture).indices(), [&](std::uint8_t index) {
    return picture.colors[index].a == 0 || picture.colors[index].rgb() == palette[index];
  });
}

// A picture with a colour table has no transparent index of its own.
void mark_holes(IndexedImage& image, std::span<const Rgba8> colors, const Palette& palette) {
  const bool has_alpha = std::ranges::any_of(colors, [](Rgba8 color) { return color.a < 255; });
  if (!has_alpha) image.transparent = palette.transparent;
  for (int y = 0; y < image.height && has_alpha; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (Keying().is_hole(colors[image.at(x, y)])) image.make_hole(x, y);
    }
  }
}

FromFile<Texture> remap_file(const Input& input, const ReadOptions& read,
                             const LoadedPalette& before, const Palette& after,
                             const IndexMap& map) {
  FromFile<Picture> file = load_picture(input, read);
  auto* indexed = std::get_if<IndexedPicture>(&file.content.content);
  if (indexed == nullptr)
    throw Error("{}: it has no indices to remap; use `palkiln convert`", input.name());
  if (!was_made_with(*indexed, before.palette)) {
    file.warnings.push_back(fmt::format("{}: it was not made with {}; is that the right --from?",
                                        input.name(), before.name));
  }
  if (!indexed->colors.empty())
    mark_holes(indexed->texture.image(), indexed->colors, before.palette);
  for (auto& level : indexed->texture.levels) {
    for (IndexedImage& layer : level) layer = remap(layer, map, after.transparent);
  }
  return {std::move(indexed->texture), file.warnings, file.memory, indexed->column_major};
}

}  // namespace

OptionList options_of(PaletteRemapJob& job) {
  OptionList list;
  add_batch_options(list, job.batch);
  list.palette("from", job.from, "The palette that the pictures were made with").is_required = true;
  list.add({.name = "map",
            .value_name = "OLD:NEW",
            .help = "Entries to map by hand, as 4-6:11-13,20:7",
            .set = [&job](std::string_view text) { parse_moves(text, job.map); },
            .repeats = true});
  add_palette_options(list, job.palette);
  add_metric_option(list, job.metric);
  add_read_options(list, job.read);
  return list;
}

Plan plan(const PaletteRemapJob& job) {
  LoadedPalette after = load_palette(with_implied_engine(job.palette, job.batch));
  std::vector<Path> also_read;
  const LoadedPalette before = load_second_palette(job.palette, job.from, after, also_read);
  IndexMap map = map_indices(before.palette, after.palette, job.metric);
  for (const auto [from, to] : job.map) {
    if (to >= after.palette.size()) throw UsageError("--map: {} has no entry {}", after.name, to);
    map[from] = to;
  }
  const auto make = [read = job.read, before, palette = after.palette, map](const Input& input) {
    return remap_file(input, read, before, palette, map);
  };
  return plan_batch(
      job.batch, after,
      {{job.batch.output, job.read.format}, make, [also_read](const Input&) { return also_read; }});
}

}  // namespace palkiln
