#include "palkiln/options/picture_options.h"

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/color/color_space.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/palette/ramps.h"

namespace palkiln {
namespace {

Origin parse_origin(std::string_view text) {
  if (text == "center") return Anchor::kCenter;
  if (text == "bottom-center") return Anchor::kBottomCenter;
  const auto parts = split(text, ",");
  if (parts.size() != 2)
    throw UsageError("found \"{}\"; expected X,Y, center or bottom-center", text);
  return Point{parse_integer(parts[0], -kMaxOrigin, kMaxOrigin),
               parse_integer(parts[1], -kMaxOrigin, kMaxOrigin)};
}

std::string spell_origin(const Origin& origin) {
  if (const auto* point = std::get_if<Point>(&origin))
    return fmt::format("{},{}", point->x, point->y);
  return std::get<Anchor>(origin) == Anchor::kCenter ? "center" : "bottom-center";
}

std::string spell_scale(const Scale& scale) {
  const auto* size = std::get_if<Size>(&scale);
  return size != nullptr ? size_syntax().spell(*size) : fmt::format("{}", std::get<double>(scale));
}

Scale parse_scale(std::string_view text) {
  if (text.find_first_of("xX") != std::string_view::npos) return parse_size(text);
  return parse_number(text, 0.001, 1000);
}

}  // namespace

void add_adjustment_options(OptionList& list, ConvertOptions& options) {
  list.begin_group("Before matching, in this order");
  list.add("color-key", options.color_key, color_syntax(), "A colour that makes a hole");
  list.number("exposure", options.exposure, -16, 16, "Stops of light to add");
  list.number("contrast", options.contrast, 0, 16, "A factor on contrast");
  list.number("saturation", options.saturation, 0, 16, "A factor on saturation");
  list.add("scale", options.scale, Syntax<Scale>{"FACTOR|WxH", parse_scale, spell_scale},
           "Resize; --filter says how")
      .is_common = true;
  list.number(
      "pixel-aspect", options.pixel_aspect, 0.1, 10,
      "Squash for a screen whose pixels are this many times as tall as wide; Doom's are 1.2");
  list.choice(
      "filter", options.filter, kFilterNames,
      "area averages light; crisp mixes no colours, and is the default for scaling indexed art");
  list.number("sharpen", options.sharpen, 0, 16, "How much to sharpen; 0.5 is mild");
  list.choice("soft-alpha", options.soft_alpha, kSoftAlphaNames,
              "Keep what is half clear: as a pattern of holes, or as colour for an additive table");
}

Syntax<Origin> origin_syntax() { return {"X,Y|center|bottom-center", parse_origin, spell_origin}; }

void add_format_options(OptionList& list, ConvertOptions& options) {
  const auto formats =
      picture_format_names([](const PictureFormat& format) { return format.is_read(); });
  list.begin_group("Reading");
  list.choice("input-format", options.input_format, formats, "For files whose bytes cannot tell");
  list.add("input-size", options.input_size, size_syntax(), "The size of bare indices");
  list.text("layer", "NAME|N", options.layer,
            "The layer to take, or the frame or page, counted from 0");
}

void add_read_options(OptionList& list, ConvertOptions& options) {
  add_format_options(list, options);
  const auto known_space = [](std::string_view name) {
    return parse_color_space(name), std::string(name);
  };
  list.add("input-colorspace", options.input_colorspace,
           Syntax<std::string>{"NAME", known_space, std::identity()},
           "What the samples mean, if not what the file says: srgb, linear, acescg and more");
  list.choice("alpha", options.alpha, kAlphaModeNames,
              "How the colours are stored, for a file that does not say");
}

void add_matching_options(OptionList& list, ConvertOptions& options) {
  add_read_options(list, options);

  list.add("origin", options.origin, origin_syntax(),
           "The point by which a sprite is placed, in the source's pixels")
      .is_common = true;
  add_adjustment_options(list, options);

  list.begin_group("Matching");
  list.integer("alpha-threshold", options.alpha_threshold, 0, 255, "Alpha below this makes a hole");
  list.add("only", options.only, ranges_syntax(), "Match pixels to these entries alone");
  add_following_options(list, options);
  Option& dither = list.choice("dither", options.dither, kDitherNames,
                               "How entries are mixed; pattern suits animation");
  dither.is_common = true;
  dither.reach = Option::Reach::kProject;
  list.number("dither-strength", options.dither_strength, 0, 1, "From 0 to 1");
  list.flag("wrap", options.wrap, "Treat the picture as a tile, so that no filter leaves a seam");

  list.input("glow", options.glow,
             "A picture that is light where pixels get fullbrights (default NAME_glow.png "
             "beside the source)")
      .value_name = "MASK";

  list.begin_group("After matching");
  list.flag("despeckle", options.despeckle, "Remove lone pixels");
  const auto parse_outline = [](std::string_view text) {
    return text == "ramp" ? kOutlineInRamp : index_syntax().parse(text);
  };
  const auto spell_outline = [](int index) {
    return index == kOutlineInRamp ? "ramp" : std::to_string(index);
  };
  list.add("outline", options.outline,
           Syntax<int>{"INDEX|ramp", parse_outline, spell_outline, true, "ramp"},
           "Draw this index around the sprite, or a dark entry of the ramp that it touches");
  list.add_each("swap", options.swap, ramp_pair_syntax(),
                "Turn the ramp FROM into the ramp TO, by lightness, as 112-127:176-191");
}

void add_material_option(OptionList& list, ConvertOptions& options) {
  const auto parse = [known = list.names()](std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == 0 || equals == std::string_view::npos || trimmed(text.substr(equals + 1)).empty())
      throw UsageError("found \"{}\"; expected NAME=RANGES, as cloth=blue-key, or NAME=any", text);
    const std::string_view ramps = trimmed(text.substr(equals + 1));
    return MaterialTie{
        std::string(trimmed(text.substr(0, equals))),
        ramps == "any" ? std::vector<IndexSet>() : parse_ranges(expand_names(ramps, *known))};
  };
  const auto spell = [](const MaterialTie& tie) {
    return tie.name + '=' + (tie.ramps.empty() ? "any" : ramps_syntax().spell(tie.ramps));
  };
  list.begin_group("Frames from the Blender add-on");
  Option& option =
      list.add_each("material", options.material, Syntax<MaterialTie>{"NAME=RANGES", parse, spell},
                    "Draw the materials that fit NAME in this ramp; any matches them by colour");
  option.holds_ranges = option.accumulates = true;
}

void add_material_options(OptionList& list, ConvertOptions& options) {
  add_material_option(list, options);
  list.integer("tones", options.tones, 1, kPaletteSize,
               "The most entries of its ramp that a material gets");
  list.flag("lines", options.lines, "Draw a line where one part passes before another");
}

void add_convert_options(OptionList& list, ConvertOptions& options) {
  add_metric_option(list, options.metric);
  add_matching_options(list, options);
  list.flag("trim", options.trim, "Cut off empty borders; the origin keeps the sprite in position")
      .is_common = true;
  list.idle_if(
      Message::format("without {}", Flag("--dither")),
      [&] { return options.dither == Dither::kNone; }, options.dither_strength);
  list.idle_if(
      Message::format("without {}, {}, {} or {}", Flag("--sharpen"), Flag("--despeckle"),
                      Flag("--outline"), Flag("--dither", "diffusion")),
      [&] {
        return options.sharpen == 0 && !options.despeckle && !options.outline &&
               options.dither != Dither::kDiffusion;
      },
      options.wrap);
}

void add_following_options(OptionList& list, ConvertOptions& options) {
  list.flag("keep-indices", options.keep_indices,
            "An indexed picture keeps every index, whatever colour it had");
  list.flag("keep-colors", options.keep_colors,
            "It keeps its old colours where entries were recoloured");
  add_map_option(list, options.map);
}

void add_mips_option(OptionList& list, ConvertOptions& options) {
  const int most = full_level_count({kMaxSide, kMaxSide});
  const auto parse = [most](std::string_view text) {
    return text == "all" ? most : parse_integer(text, 1, most);
  };
  list.add("mips", options.mips, Syntax<int>{"N|all", parse, integer_syntax(1, most).spell},
           "Mip levels, counting the full size");
  list.idle_if(
      Message::format("without {}, {} or {}", Flag("--scale"), Flag("--pixel-aspect"),
                      Flag("--mips")),
      [&] {
        return options.scale == Scale(1.0) && options.pixel_aspect == 1 &&
               options.mips.value_or(1) == 1;
      },
      options.filter);
}

}  // namespace palkiln
