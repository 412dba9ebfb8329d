#include "palkiln/jobs/batch_options.h"

#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {
namespace {

std::string parse_extension(std::string_view text) {
  if (text.find_first_of("/\\") != std::string_view::npos)
    throw UsageError("found \"{}\"; an extension has no slash", text);
  return text.starts_with('.') ? std::string(text) : "." + std::string(text);
}

}  // namespace

void add_batch_options(OptionList& list, BatchOptions& options) {
  const auto formats =
      picture_format_names([](const PictureFormat& format) { return format.encode != nullptr; });
  list.share(options);
  Option& inputs = list.inputs(options.inputs, "Files, folders and globs; - for standard input");
  inputs.is_required = true;
  inputs.is_in_fingerprint = false;  // Each step tracks its own input.
  list.output("OUT", options.output, "A folder, or a file for one picture; - for standard output");
  list.choice("format", options.format, formats,
              "The format to write, if not the output's extension or tex")
      .is_common = true;
  list.add("extension", options.extension,
           Syntax<std::string>{"EXT", parse_extension, std::identity()},
           "The extension for a folder's files");
  add_column_major_option(list, options.write.column_major);
  list.choice("raw-header", options.write.raw_header, kRawHeaderNames,
              "The width and height before raw indices");
  add_tall_patches_option(list, options.write.tall_patches);
  list.flag("centered", options.write.centered,
            "Store a Build tile's origin for centred sprites and the HUD");
}

void add_baking_options(OptionList& list, const BatchOptions& batch, ConvertOptions& convert) {
  add_convert_options(list, convert);
  add_mips_option(list, convert);
  // The ordered dithers align their pattern to the origin, so with them it has an effect in any
  // format.
  list.idle_if(
      "in a format that has no origin",
      [&] {
        return !output_format(batch).holds_origin && convert.dither != Dither::kBayer &&
               convert.dither != Dither::kPattern;
      },
      convert.origin);
}

BakeContext context_for(const BatchOptions& batch, const ConvertOptions& options,
                        const LoadedPalette& palette) {
  const PictureFormat& format = output_format(batch);
  if (options.mips > 1 && !format.holds_levels)
    throw UsageError("{} does not apply to the format {}", Flag("--mips"), format.name);
  return {.default_origin = format.usual_origin, .history = palette.history};
}

PaletteOptions palette_for(const PaletteOptions& options, const BatchOptions& batch,
                           const ConvertOptions& convert) {
  PaletteOptions palette = with_implied_engine(options, batch);
  if (palette.palette.empty()) palette.palette = archive_with_palette(batch.inputs);
  if (output_format(batch).is_unlit && !palette.fullbright && convert.glow.empty())
    palette.fullbright.emplace();
  return palette;
}

const PictureFormat& output_format(const BatchOptions& options) {
  if (!options.format.empty()) return picture_format_named(options.format);
  if (writes_one_file(options) && options.output.has_extension())
    return picture_format_for(options.output);
  return picture_formats().front();
}

PaletteOptions with_implied_engine(PaletteOptions options, const BatchOptions& batch) {
  if (!options.engine) options.engine = output_format(batch).engine;
  return options;
}

bool gathers(const BatchOptions& options) {
  return std::ranges::any_of(picture_formats(), [&](const PictureFormat& format) {
    return format.gather != nullptr && has_word(format.extensions, extension_of(options.output)) &&
           (options.format.empty() || options.format == format.name) && !is_folder(options.output);
  });
}

bool writes_one_file(const BatchOptions& options) {
  if (is_standard_stream(options.output) || gathers(options)) return true;
  if (options.inputs.size() != 1 || !is_single_file(options.inputs[0])) return false;
  if (is_archive_name(options.inputs[0]) && !has_picture_extension(options.output)) return false;
  const auto status = file_status(options.output);
  return status ? !status->is_folder : options.output.has_extension();
}

void check_output(const BatchOptions& options, std::size_t count) {
  const bool is_one_file = writes_one_file(options);
  if (is_one_file && !options.extension.empty())
    throw UsageError("{} names a folder's files, and {} is one file", Flag("--extension"),
                     Flag("-o"));
  if (is_one_file && count > 1 && !gathers(options)) {
    throw UsageError(
        "{} takes one picture, and there are {}; make the output a folder",
        is_standard_stream(options.output) ? "standard output" : options.output.generic_string(),
        count);
  }
  if (!is_one_file && std::ranges::any_of(options.inputs, is_standard_stream)) {
    throw UsageError(
        "standard input has no name to give its output; give {} a file, such as out.tex",
        Flag("-o"));
  }
  if (!is_one_file && !is_folder(options.output) && has_picture_extension(options.output)) {
    throw UsageError(
        "{}: this names one file, and the input is not one file; make the output a folder, ending "
        "in / if you mean this one",
        options.output.generic_string());
  }
}

}  // namespace palkiln
