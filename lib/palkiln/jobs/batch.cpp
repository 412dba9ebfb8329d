#include "palkiln/jobs/batch.h"

#include <algorithm>
#include <memory>
#include <set>

#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/c_source.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/options/spellings.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/inputs.h"
#include "palkiln/sources/place_names.h"

namespace palkiln {
namespace {

bool gathers(const BatchOptions& options) {
  return std::ranges::any_of(picture_formats(), [&](const PictureFormat& format) {
    return format.gather != nullptr && has_word(format.extensions, extension_of(options.output)) &&
           (options.format.empty() || options.format == format.name) && !is_folder(options.output);
  });
}

// 12 for "tile0012" and for "12".
std::optional<int> number_in(const Path& file, std::string_view prefix) {
  const std::string stem = to_lower(file.stem().string());
  const std::optional<int> number =
      to_int(stem.substr(stem.starts_with(prefix) ? prefix.size() : 0));
  return number >= 0 && number < 1 << 20 ? number : std::nullopt;
}

bool writes_one_file(const BatchOptions& options) {
  if (is_standard_stream(options.output) || gathers(options)) return true;
  if (options.inputs.size() != 1 || !is_single_file(options.inputs[0])) return false;
  if (is_archive_name(options.inputs[0]) && !has_picture_extension(options.output)) return false;
  const auto status = file_status(options.output);
  return status ? !status->is_folder : options.output.has_extension();
}

std::string parse_extension(std::string_view text) {
  if (text.find_first_of("/\\") != std::string_view::npos)
    throw UsageError("found \"{}\"; an extension has no slash", text);
  return text.starts_with('.') ? std::string(text) : "." + std::string(text);
}

struct Batch {
  Path output_of(const Input& input) const {
    return is_one_file ? options.output : options.output / name_of(input);
  }

  // When outputs go among their sources, the next run finds a.tex beside a.png. That is no input.
  // The ledger refuses to replace such a file if it is someone's drawing.
  void skip_earlier_outputs() {
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (inputs.has_extension(i, extension) && !inputs[i].named) candidates.push_back(i);
    }
    if (candidates.empty()) return;
    std::set<Path> made_from_others;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (!inputs.has_extension(i, extension))
        made_from_others.insert(normal_path(output_of(inputs[i])));
    }
    std::erase_if(candidates, [&](std::size_t i) {
      return !made_from_others.contains(normal_path(inputs[i].path));
    });
    inputs.skip(candidates);
  }

  // Any output that lies below a searched folder may land on a picture that the search left out.
  void note_searched_folders() {
    for (const Path& input : options.inputs) {
      if (!is_single_file(input))
        searched.push_back(real_path(search_root(input)).generic_string());
    }
    output_place = real_path(options.output);
  }

  Path name_of(const Input& input) const {
    return Path(input.relative).replace_extension(extension);
  }

  Step::Risk risk_of(const Input& input) const {
    if (is_one_file) return Step::Risk::kNone;
    if (!format.is_source) return Step::Risk::kOwnFormat;
    const std::string place = (output_place / name_of(input)).generic_string();
    const auto holds_it = [&](const std::string& folder) { return is_place_within(place, folder); };
    return std::ranges::any_of(searched, holds_it) ? Step::Risk::kAmongInputs
                                                   : Step::Risk::kUnnamed;
  }

  void name_symbols() {
    std::vector<Path> names;
    for (std::size_t i = 0; i < inputs.size(); ++i) names.push_back(name_of(inputs[i]));
    symbols = c_names_for(names);
  }

  // A picture is numbered as its name says, or else after the one before it. As in Build, the file
  // TILES003 begins at 3 x 256.
  void number_pictures() {
    int next = 256 * number_in(options.output, "tiles").value_or(0);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      numbers.push_back(number_in(inputs[i].relative, "tile").value_or(next));
      if (i > 0 && numbers[i] < next && is_one_file)
        throw Error("{} would be number {}, and the picture before it {}; rename one",
                    inputs[i].name(), numbers[i], next - 1);
      next = numbers[i] + 1;
    }
  }

  Product gather() const {
    Product product;
    std::vector<Bytes> files(inputs.size());
    for_each_picture(inputs, product, [&](std::size_t i, WarningList& warnings) {
      Product one = convert(i);
      files[i] = std::move(one.files[0].bytes);
      warnings = std::move(one.warnings);
    });
    if (product.errors.empty()) product.files.push_back({options.output, format.gather(files)});
    return product;
  }

  Product convert(std::size_t i) const {
    const Input input = inputs[i];
    Converted made = work.make(input);
    const Size size = made.texture.image().size();
    WarningList warnings = std::move(made.warnings);
    if (const int layers = made.texture.layer_count(); layers > 1 && !format.holds_levels) {
      warnings.push_back(
          {Warning::Kind::kLeftOut,
           fmt::format("{} holds only the first of its {} layers; choose another with --layer",
                       format.name, layers)});
    }
    EncodeOptions write{options.write};
    write.column_major = write.column_major || (made.keeps_columns && format.holds_columns);
    write.path = output_of(input);
    write.engine = work.engine;
    write.number = numbers.empty() ? 0 : numbers[i];
    if (!symbols.empty()) write.symbol = symbols[i];
    Product product{.figures = {{"width", size.width}, {"height", size.height}}};
    product.files.push_back({write.path, in_context(input.name(), [&] {
                               return encode_picture(format, std::move(made.texture), palette,
                                                     made.key, write, warnings);
                             })});
    product.warnings = about(input.name(), std::move(warnings));
    return product;
  }

  BatchOptions options;
  const PictureFormat& format;
  bool is_one_file;
  std::string extension;
  InputSet inputs;
  Palette palette;
  BatchWork work;
  std::vector<std::string> searched;
  Path output_place;
  std::vector<std::string> symbols;  // For each input, in a format that has them.
  std::vector<int> numbers;          // For each input, in a format that numbers its pictures.
};

}  // namespace

void add_batch_options(OptionList& list, BatchOptions& options) {
  const auto formats =
      picture_format_names([](const PictureFormat& format) { return format.encode != nullptr; });
  list.inputs("input", options.inputs, "Files, folders and globs; - for standard input")
      .is_required = true;
  list.output("OUT", options.output, "A folder, or a file for one picture; - for standard output");
  list.choice("format", options.format, formats,
              "The format to write, if not the output's extension or tex");
  list.add("extension", options.extension,
           Syntax<std::string>{"EXT", parse_extension, std::identity()},
           "The extension for a folder's files");
  add_column_major_option(list, options.write.column_major);
  list.choice("raw-header", options.write.raw_header, kRawHeaderNames,
              "The width and height before raw indices");
  add_tall_patches_option(list, options.write.tall_patches);
}

void add_baking_options(OptionList& list, const BatchOptions& batch, ConvertOptions& convert) {
  add_metric_option(list, convert.bake.quantize.metric);
  add_convert_options(list, convert);
  add_mips_option(list, convert.bake.mips);
  list.idle_if("origin", "in a format that has no origin", [&] {
    const Dither dither =
        convert.bake.quantize.dither;  // The ordered dithers start from the origin.
    return !output_format(batch).holds_origin && dither != Dither::kBayer &&
           dither != Dither::kPattern;
  });
}

ConvertOptions for_format(ConvertOptions options, const PictureFormat& format) {
  if (options.bake.mips > 1 && !format.holds_levels)
    throw UsageError("--mips does not apply to the format {}", format.name);
  options.bake.default_origin = format.usual_origin;

  return options;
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

Plan plan_batch(const BatchOptions& options, LoadedPalette palette, const BatchWork& work) {
  const PictureFormat& format = output_format(options);
  check_write_options(format, options.write);
  const auto batch = std::make_shared<Batch>(
      Batch{.options = options,
            .format = format,
            .is_one_file = writes_one_file(options),
            .extension = options.extension.empty() ? std::string(format.first_extension())
                                                   : options.extension,
            .inputs = InputSet(options.inputs, work.search),
            .palette = palette.palette,
            .work = work});

  if (batch->is_one_file && !options.extension.empty())
    throw UsageError("--extension names a folder's files, and -o is one file");
  if (batch->is_one_file && batch->inputs.size() > 1 && !gathers(options)) {
    throw UsageError(
        "{} takes one picture, and there are {}; make the output a folder",
        is_standard_stream(options.output) ? "standard output" : options.output.generic_string(),
        batch->inputs.size());
  }
  if (!batch->is_one_file && std::ranges::any_of(options.inputs, is_standard_stream)) {
    throw UsageError(
        "standard input has no name to give its output; give -o a file, such as out.tex");
  }
  if (!batch->is_one_file && !is_folder(options.output) && has_picture_extension(options.output)) {
    throw UsageError(
        "{}: this names one file, and the input is not one file; make the output a folder, ending "
        "in / if "
        "you mean this one",
        options.output.generic_string());
  }
  batch->skip_earlier_outputs();
  batch->note_searched_folders();
  if (format.has_symbols && !batch->is_one_file) batch->name_symbols();

  if (format.gather != nullptr) batch->number_pictures();
  if (gathers(options)) {
    Step all{.output = options.output, .make = [batch] { return batch->gather(); }};
    for (std::size_t i = 0; i < batch->inputs.size(); ++i)
      append(all.inputs, work.also_read(batch->inputs[i]));
    Plan whole = single_step(std::move(palette), std::move(all), batch->inputs);
    whole.batch_output = options.output;
    return whole;
  }

  const auto step = [batch](std::size_t i) {
    Input input = batch->inputs[i];
    Step result{.output = batch->output_of(input), .risk = batch->risk_of(input)};
    result.variant = batch->work.settings + (batch->symbols.empty() ? "" : batch->symbols[i]);
    if (!batch->numbers.empty()) result.variant += std::to_string(batch->numbers[i]);
    result.make = [batch, i] { return batch->convert(i); };
    result.inputs = batch->work.also_read(input);
    result.inputs.insert(result.inputs.begin(), std::move(input.path));
    return result;
  };
  Plan result{std::move(palette), batch->inputs.size(), step, options.output};
  result.picture = [batch](std::size_t i) { return batch->inputs[i]; };
  result.note(batch->inputs);
  return result;
}

}  // namespace palkiln
