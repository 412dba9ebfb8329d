#include <algorithm>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/jobs/atlas/atlas_job.h"
#include "palkiln/options/shared_options.h"

namespace palkiln {
namespace {

std::uint64_t parse_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string unit = to_upper(trimmed(text.substr(digits)));
  const std::size_t power = unit.empty() ? 0 : std::string_view("BKMG").find(unit[0]);
  const double number = to_double(text.substr(0, digits)).value_or(-1);
  if (number < 0 || number > 1e10 || power > 3 ||
      (unit.size() > 1 && unit.substr(1) != "B" && unit.substr(1) != "IB")) {
    throw UsageError("found \"{}\"; expected bytes, as 500000, 512K or 4M", text);
  }
  return static_cast<std::uint64_t>(number * (1 << (10 * power)));
}

void add_layout_options(OptionList& list, LayoutOptions& options) {
  constexpr int kMostGap = 1024;
  list.begin_group("Packing");
  list.choice("packer", options.pack.packer, kPackerNames, "The algorithm");
  list.choice("heuristic", options.pack.heuristic, kHeuristicNames,
              "How maxrects picks a position");
  list.choice("effort", options.pack.effort, kEffortNames, "How long to search");
  list.add("size", options.size, size_syntax(),
           "The size of every page (default the smallest found)");
  list.add("max-size", options.max_size, size_syntax(), "The largest page").show_default();
  list.flag("pot", options.pot, "Sides are powers of two");
  list.flag("square", options.square, "Pages are square");
  list.flag("rotate", options.pack.rotate, "Sprites may be turned a quarter");
  list.flag("split-alpha", options.split_alpha,
            "Sprites with holes and sprites without get separate pages");
  list.integer("padding", options.spacing.padding, 0, kMostGap,
               "Pixels between sprites (default 2, or 0 with --mips)");
  list.integer("border", options.spacing.border, 0, kMostGap, "Pixels at a page's edges");
  list.integer("extrude", options.spacing.extrude, 0, kMostGap,
               "How often edge pixels are repeated");
  list.integer("align", options.spacing.align, 1, kMostGap, "Sprites start on multiples of this");
  list.integer("block", options.spacing.block, 1, 16,
               "The side of a compression block, which no two sprites share");
}

}  // namespace

OptionList options_of(AtlasJob& job) {
  OptionList list;
  list.inputs(job.inputs, "Files, folders and globs").is_required = true;
  list.output("NAME.json", job.output, "The atlas; its pages go beside it");
  list.choice("format", job.format,
              picture_format_names([](const PictureFormat& format) { return format.is_page; }),
              "The pages' format (default png, or for --array tex or ktx2)")
      .is_common = true;
  list.flag("rgba", job.rgba, "Keep true colour; this needs no palette");
  list.flag("array", job.array, "Give each picture a layer, for textures that tile");
  add_column_major_option(list, job.column_major);
  list.flag("keep-layout", job.keep_layout, "Leave sprites where the existing NAME.json has them");
  Option& listing =
      list.inputs("listing", job.listings, "Also write the layout as .svg, .csv or .h");
  listing.kind = Option::Kind::kOutput;
  listing.value_name = "FILE";
  list.add("budget", job.budget,
           Syntax<std::uint64_t>{"BYTES", parse_bytes,
                                 [](std::uint64_t bytes) { return std::to_string(bytes); }},
           "Fail if the pages need more GPU memory, as 4M");
  add_layout_options(list, job.layout);
  add_palette_options(list, job.palette, PaletteUse::kBaking);
  add_convert_options(list, job.convert);
  add_mips_option(list, job.convert);
  add_material_options(list, job.convert);
  list.share(job.convert);

  const ConvertOptions& convert = job.convert;
  list.idle_if(
      Message::format("with {}, which is not packed", Flag("--array")), [&] { return job.array; },
      job.layout);
  list.idle_if(
      Message::format("with {}, which matches no colours", Flag("--rgba")),
      [&] { return job.rgba; }, convert.metric, convert.only, convert.dither,
      convert.dither_strength, convert.glow, convert.swap, job.palette.exclude, job.palette.cycle,
      job.palette.fullbright);
  list.idle_if(
      Message::format("with {}, unless the crisp filter scales the pictures", Flag("--rgba")),
      [&] {
        const bool is_scaled = convert.scale != Scale(1.0) || convert.pixel_aspect != 1;
        return job.rgba && (!is_scaled || convert.filter == Filter::kArea);
      },
      convert.alpha_threshold);
  return list;
}

}  // namespace palkiln
