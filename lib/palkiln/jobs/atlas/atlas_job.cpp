#include "palkiln/jobs/atlas/atlas_job.h"

#include <algorithm>
#include <bit>
#include <memory>

#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/formats/atlas/atlas_json.h"
#include "palkiln/formats/atlas/atlas_listing.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/jobs/atlas/sprite_loader.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/platform/files.h"
#include "palkiln/report/atlas_summary.h"

namespace palkiln {
namespace {

template <auto kAbility>
Message page_formats_with() {
  return flag_with_choices("--format", picture_format_names([](const PictureFormat& format) {
                             return format.is_page && format.*kAbility;
                           }));
}

const PictureFormat& page_format(const AtlasJob& job) {
  if (!job.format.empty()) return picture_format_named(job.format);
  return first_picture_format([&](const PictureFormat& format) {
    return format.is_page && format.holds_levels == job.array &&
           (!job.rgba || format.encode_rgba != nullptr);
  });
}

// The job with its defaults settled. Throws UsageError if its options contradict each other.
AtlasJob settled(AtlasJob job) {
  constexpr int kMostPageLevels = 10;
  const auto refuse = [](bool is_wrong, const Message& why) {
    if (is_wrong) throw UsageError("{}", why);
  };
  check_extension(job.output, ".json");
  std::ranges::for_each(job.listings, check_listing_path);

  const PictureFormat& format = page_format(job);
  job.layout.spacing.levels = job.convert.mips.value_or(1);
  refuse(!job.output.has_extension(),
         Message::format("an atlas is several files; give {} NAME.json", Flag("-o")));
  refuse(as_valid_utf8(job.output.filename().string()) != job.output.filename().string(),
         "the atlas's name is not valid UTF-8, so its JSON could not name its pages");
  const LayoutOptions& layout = job.layout;
  const Spacing& spacing = layout.spacing;
  refuse(
      job.array &&
          (layout.size || layout.pot || layout.square || layout.split_alpha || layout.pack.rotate ||
           spacing.padding > 0 || spacing.border + spacing.extrude > 0),
      Message::format(
          "{} is not packed, so it takes no {}, {}, {}, {}, {}, {}, {} or {}; {} WxH sets its size",
          Flag("--array"), Flag("--size"), Flag("--pot"), Flag("--square"), Flag("--rotate"),
          Flag("--split-alpha"), Flag("--padding"), Flag("--border"), Flag("--extrude"),
          Flag("--scale")));
  refuse(job.rgba && format.encode_rgba == nullptr,
         Message::format("{} holds indices; with {} give {}", to_upper(format.name), Flag("--rgba"),
                         page_formats_with<&PictureFormat::encode_rgba>()));
  refuse(job.rgba && (job.convert.outline || job.convert.despeckle),
         Message::format("{} and {} work on indices, so not with {}", Flag("--outline"),
                         Flag("--despeckle"), Flag("--rgba")));
  refuse(job.column_major && !format.holds_columns,
         Message::format("{} needs {}", Flag("--column-major"),
                         page_formats_with<&PictureFormat::holds_columns>()));
  refuse(job.array && !format.holds_levels,
         Message::format("{} has no layers; with {} give {}", to_upper(format.name),
                         Flag("--array"), page_formats_with<&PictureFormat::holds_levels>()));
  refuse(job.array && (job.convert.trim || job.keep_layout),
         Message::format("an array's layers are whole and in the order of their names, so it takes "
                         "neither {} nor {}",
                         Flag("--trim"), Flag("--keep-layout")));
  refuse(!job.array && job.layout.spacing.levels > kMostPageLevels,
         Message::format(
             "each level doubles a page's padding, so give {} a small number; {} can have all",
             Flag("--mips"), Flag("--array")));
  if (const std::optional<Size> size = job.layout.size; size && !job.array) {
    const int texel = 1 << (job.layout.spacing.levels - 1);
    refuse(size->width % texel != 0 || size->height % texel != 0,
           Message::format("with these {}, the sides of {} must be multiples of {}", Flag("--mips"),
                           Flag("--size"), texel));
    refuse(job.layout.square && size->width != size->height,
           Message::format("{} is not {}", Flag("--size"), Flag("--square")));
    refuse(job.layout.pot && !(std::has_single_bit<unsigned>(size->width) &&
                               std::has_single_bit<unsigned>(size->height)),
           Message::format("{} is not {}", Flag("--size"), Flag("--pot")));
  }
  return job;
}

Layout array_layout(std::span<const Sprite> sprites) {
  const Size size = sprites[0].source_size;
  for (const Sprite& sprite : sprites) {
    if (sprite.source_size == size) continue;
    throw Error("{} is {}x{} and {} is {}x{}, but an array's layers are of one size; give {} WxH",
                sprites[0].name, size.width, size.height, sprite.name, sprite.source_size.width,
                sprite.source_size.height, Flag("--scale"));
  }
  return {{size}, std::vector(sprites.size(), Placement{0, sprites[0].kept})};
}

std::size_t area_of(const Layout& layout) {
  std::size_t area = 0;
  for (const Size page : layout.pages) area += page.area();
  return area;
}

Layout page_layout(const AtlasJob& job, std::span<const Sprite> sprites, Product& product) {
  std::vector<LayoutItem> items(sprites.size());
  parallel_for(items.size(), [&](std::size_t i) { items[i] = layout_item(sprites[i]); });
  if (!job.keep_layout || !file_status(job.output)) return lay_out(items, job.layout);

  LayoutOptions quick = job.layout;
  quick.pack.effort = Effort::kFast;
  const std::size_t fresh = area_of(lay_out(items, quick));
  try {
    Layout layout = keep_layout(decode_atlas_json(read_file(job.output)).layout, items, job.layout);
    const std::size_t saving = 100 - std::min<std::size_t>(100, 100 * fresh / area_of(layout));
    if (saving >= 20)
      product.warnings.push_back(
          {Warning::Kind::kAdvice,
           Message::format("a fresh layout, without {}, would save {}% of the area",
                           Flag("--keep-layout"), saving),
           job.output.generic_string()});
    return layout;
  } catch (const Error& error) {
    throw Error("{}: its layout cannot be kept: {}; undo that, or leave out {} for a fresh one",
                job.output.generic_string(), error.message(), Flag("--keep-layout"));
  }
}

Bytes encode_page(const AtlasJob& job, const Sheet& sheet, int page, const SpriteLoader& loader,
                  Warnings& warnings) {
  const EncodeOptions options{{.column_major = job.column_major}, job.array};
  const Spacing& spacing = job.layout.spacing;
  if (job.rgba) {
    const Filter filter = job.convert.filter.value_or(Filter::kArea);
    return page_format(job).encode_rgba(paint_rgba_page(sheet, page, spacing, filter), options);
  }

  const Baker& baker = loader.files().baker();
  const Palette& palette = baker.palette();
  const bool has_key =
      palette.transparent || std::ranges::any_of(sheet.sprites, has_holes, &Sprite::indices);
  const auto make_levels = [&](IndexedImage image, RgbaImage colors) {
    return baker.finish(std::move(image), std::move(colors), spacing.levels,
                        std::ranges::any_of(sheet.sprites, &Sprite::has_materials));
  };
  return encode_picture(page_format(job),
                        paint_indexed_page(sheet, page, spacing, has_key, make_levels), palette,
                        {palette.transparent, false, job.convert.metric}, options, warnings);
}

void check_sheet(const AtlasJob& job, const Sheet& sheet, Product& product) {
  const std::uint64_t needed =
      gpu_bytes(sheet, kGpuFormats[job.rgba ? 1 : 0], job.layout.spacing.levels);
  if (job.budget && needed > *job.budget)
    throw Error("{}: it needs {} bytes of GPU memory, and {} is {}", job.output.generic_string(),
                needed, Flag("--budget"), *job.budget);
  for (const auto& [name, members] : find_animations(sheet.sprites)) {
    const auto page_of = [&](std::size_t i) { return sheet.layout.placements[i].page; };
    if (page_of(std::ranges::min(members, {}, page_of)) ==
        page_of(std::ranges::max(members, {}, page_of)))
      continue;
    product.warnings.push_back({Warning::Kind::kLeftOut,
                                fmt::format("the frames of \"{}\" are on several pages, so PixiJS "
                                            "will not find it among the animations",
                                            name),
                                job.output.generic_string()});
  }
}

Product make_atlas(AtlasJob job, const InputSet& inputs, const SpriteLoader& loader) {
  Product product;
  Sheet sheet{loader.load(inputs, product), {}, job.array};
  if (!product.errors.empty()) return product;
  sheet.layout = job.array ? array_layout(sheet.sprites) : page_layout(job, sheet.sprites, product);
  int& levels = job.layout.spacing.levels;
  if (job.array) levels = std::min(levels, full_level_count(sheet.layout.pages[0]));
  check_sheet(job, sheet, product);

  const AtlasImages images{std::string(page_format(job).first_extension()), job.rgba, levels};
  const int page_count = static_cast<int>(sheet.layout.pages.size());
  std::uint64_t page_bytes = 0, loose_bytes = 0;
  for (int page = 0; page < page_count; ++page) {
    Bytes bytes = encode_page(job, sheet, page, loader, product.warnings);

    page_bytes += bytes.size();
    product.files.push_back({page_path(job.output, page, images.extension), std::move(bytes)});
  }

  for (const Path& path : job.listings)
    product.files.push_back({path, encode_listing(sheet, path)});
  // The atlas's main JSON file is written last, when every file that it names is there.
  for (int page = page_count - 1; page >= 0; --page) {
    product.files.push_back({page == 0 ? job.output : page_path(job.output, page, ".json"),
                             encode_atlas_json(sheet, page, job.output, images)});
  }

  for (const Path& path : inputs.paths())
    loose_bytes += file_status(path).value_or(FileStatus{}).size;
  AtlasSummary summary = summarize_atlas(sheet, job.layout.spacing, page_bytes, loose_bytes);
  product.notes = std::move(summary.lines);
  product.figures = std::move(summary.figures);
  product.summary = fmt::format("packed {} into {} of {}", count_of(sheet.sprites.size(), "sprite"),
                                job.array ? "the layers" : count_of(page_count, "page"),
                                job.output.generic_string());
  return product;
}

}  // namespace

Plan plan(const AtlasJob& job, const PlanContext& context) {
  const AtlasJob own = settled(job);
  const bool needs_none = job.rgba && job.palette.palette.empty();
  const std::optional<LoadedPalette> loaded =
      needs_none ? std::nullopt : std::optional(load_palette(job.palette));
  const auto loader =
      std::make_shared<const SpriteLoader>(loaded, job.convert, job.rgba, context.rules);
  const InputSet inputs(job.inputs, loader->files().search_options(context.selection));
  Step step{{},
            job.output,
            [=] { return make_atlas(own, inputs, *loader); },
            job.listings,
            further_outputs(job)};
  for (std::size_t i = 0; i < inputs.size(); ++i)
    append(step.inputs, loader->files_for(inputs[i]).masks_for(inputs[i]));
  step.also_writes.push_back(step.may_write[0]);
  step.pictures = [=] {
    std::vector<PlannedPicture> planned;
    for (std::size_t i = 0; i < inputs.size() && !job.rgba; ++i) {
      planned.push_back({inputs[i], [loader, input = inputs[i]](Warnings& warnings) {
                           IndexedImage image = loader->load_indices(input, warnings).indices;
                           return loader->files().baker().finish(std::move(image), {}, 1)[0];
                         }});
    }
    return planned;
  };
  return single_step(loaded, step, inputs);
}

std::vector<Path> further_outputs(const AtlasJob& job) {
  const std::string_view extension = page_format(job).first_extension();
  std::vector<Path> files = {page_path(job.output, 0, extension)};
  for (std::size_t page = 1; file_status(page_path(job.output, page, ".json")); ++page)
    append(files, {page_path(job.output, page, ".json"), page_path(job.output, page, extension)});
  return files;
}

BoundJob bind_atlas_job() { return bind_job<AtlasJob>(); }

}  // namespace palkiln
