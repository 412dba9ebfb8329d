#include "palkiln/jobs/batch.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/c_source.h"
#include "palkiln/formats/engines/art.h"

namespace palkiln {
namespace {

// 12 for "tile0012", for "12", and for the animated "tile0012_forward3_speed4".
std::optional<int> number_in(const Path& file, std::string_view prefix) {
  std::string stem = to_lower(file.stem().string());
  if (stem.find("_speed") != std::string::npos) stem.resize(stem.find('_'));
  const std::optional<int> number =
      to_int(stem.substr(stem.starts_with(prefix) ? prefix.size() : 0));
  return number >= 0 && number < 1 << 20 ? number : std::nullopt;
}

// What tells a picture from the others, in a format that names or numbers them.
struct Label {
  std::string symbol;
  int number = 0;
};

struct Batch {
  Path output_of(const Input& input) const {
    return is_one_file ? options.output : options.output / name_of(input);
  }

  Path name_of(const Input& input) const {
    return Path(input.relative).replace_extension(extension);
  }

  // Names and numbers depend on all the pictures, even where a rule has picked out some of them.
  void label_pictures(const InputSet& all) {
    std::vector<Path> names;
    for (std::size_t i = 0; i < all.size(); ++i) names.push_back(name_of(all[i]));
    const std::vector<std::string> symbols = c_names_for(names);
    // A picture is numbered as its name says, or else after the one before it. As in Build, the
    // file TILES003 begins at 3 x 256.
    int next = 256 * number_in(options.output, "tiles").value_or(0);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const int number = number_in(all[i].relative, "tile").value_or(next);
      if (i > 0 && number < next && is_one_file)
        throw Error("{} would be number {}, and the picture before it {}; rename one",
                    all[i].name(), number, next - 1);
      labels[{all[i].path, all[i].relative}] =
          format.has_symbols ? Label{symbols[i]} : Label{{}, number};
      next = number + 1;
    }
  }

  Label label_of(const Input& input) const {
    if (labels.empty()) return {};
    return labels.at({input.path, input.relative});
  }

  Product gather() const {
    Product product;
    std::vector<Bytes> files(inputs.size());
    for_each_picture(inputs, product, [&](std::size_t i, Warnings& warnings) {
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
    Warnings warnings = std::move(made.warnings);
    if (const int layers = made.texture.layer_count(); layers > 1 && !format.holds_levels) {
      warnings.push_back(
          {Warning::Kind::kLeftOut,
           Message::format("{} holds only the first of its {} layers; choose another with {}",
                           format.name, layers, Flag("--layer"))});
    }
    EncodeOptions write{options.write};
    write.column_major = write.column_major || (made.keeps_columns && format.holds_columns);
    write.path = output_of(input);
    write.engine = work.engine;
    write.number = label_of(input).number;
    write.symbol = label_of(input).symbol;
    Product product{.figures = {{"width", size.width}, {"height", size.height}}};
    product.files.push_back({write.path, in_context(input.name(), [&] {
                               if (format.engine == Engine::kBuild)
                                 write.animation =
                                     animation_in_stem(to_lower(input.relative.stem().string()));
                               return encode_picture(format, std::move(made.texture), palette,
                                                     made.key, write, warnings);
                             })});
    product.warnings = about(input.name(), std::move(warnings));
    return product;
  }

  // One that the format cannot take is worth seeing all the same.
  IndexedImage unencoded(std::size_t i, Warnings& warnings) const {
    Converted made = work.make(inputs[i]);
    try {
      append(made.warnings, apply_key(made.texture, palette, made.key, format.holes));
    } catch (const Error& error) {
      made.warnings.push_back(
          {Warning::Kind::kLeftOut, Message::format("it cannot be written: {}", error.message())});
    }
    warnings = about(inputs[i].name(), std::move(made.warnings));
    return without_key(std::move(made.texture.image()));
  }

  BatchOptions options;
  const PictureFormat& format;
  bool is_one_file;
  std::string extension;
  InputSet inputs;
  Palette palette;
  BatchWork work;
  std::map<std::pair<Path, Path>, Label> labels;  // By an input's two paths.
};

Step copy_of(const Input& input, const Path& folder) {
  const Path output = folder / input.relative;
  const auto make = [input, output] {
    return Product{.files = {{output, in_context(input.name(), input.member->read)}}};
  };
  return {.inputs = {input.path}, .output = output, .make = make, .member = input.member->relative};
}

}  // namespace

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

  check_output(options, batch->inputs.size());
  if ((format.has_symbols && !batch->is_one_file) || format.gather != nullptr) {
    SearchOptions search = work.search;
    batch->label_pictures(std::exchange(search.selection.found, {})
                              ? InputSet(options.inputs, search)
                              : batch->inputs);
  }
  const auto pictures = [batch](std::size_t first, std::size_t end) {
    std::vector<PlannedPicture> planned;
    for (std::size_t i = first; i < end; ++i) {
      planned.push_back({batch->inputs[i], std::bind_front(&Batch::unencoded, batch, i)});
    }
    return planned;
  };
  if (gathers(options)) {
    Step all{.output = options.output, .make = [batch] { return batch->gather(); }};
    all.pictures = std::bind_front(pictures, 0, batch->inputs.size());
    for (std::size_t i = 0; i < batch->inputs.size(); ++i)
      append(all.inputs, work.also_read(batch->inputs[i]));
    Plan whole = single_step(std::move(palette), std::move(all), batch->inputs);
    whole.batch_output = options.output;
    return whole;
  }

  const auto step = [batch, pictures](std::size_t i) {
    Input input = batch->inputs[i];
    if (input.member && input.member->is_copied) return copy_of(input, batch->options.output);
    Step result{.output = batch->output_of(input)};
    const Label label = batch->label_of(input);
    result.variant = batch->work.settings + label.symbol + std::to_string(label.number);
    result.make = [batch, i] { return batch->convert(i); };
    result.pictures = std::bind_front(pictures, i, i + 1);
    if (input.member) result.member = input.member->relative;
    result.is_part = input.part != nullptr;
    result.inputs = batch->work.also_read(input);
    result.inputs.insert(result.inputs.begin(), std::move(input.path));
    return result;
  };
  Plan result{std::move(palette), batch->inputs.size(), step, options.output};
  result.pictures = {batch, &batch->inputs};
  result.note(batch->inputs);
  if (work.trims && !format.holds_origin && batch->inputs.size() > 1) {
    result.warnings.push_back(
        {Warning::Kind::kLeftOut,
         Message::format(
             "{} holds no origin, so after {} the frames of an animation no longer line up",
             format.name, Flag("--trim"))});
  }
  return result;
}

}  // namespace palkiln
