
#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/core.h"
#include "palkiln/formats/decoding.h"
#include "palkiln/jobs/bound_job.h"
#include "palkiln/jobs/inspect/file_facts.h"
#include "palkiln/options/options.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/inputs.h"
#include "palkiln/values.h"

namespace palkiln {

/// Says what is in files.
struct InspectJob {
  std::vector<Path> inputs;
  PaletteOptions palette;    ///< If a palette is named, files are checked against it.
  ColormapOptions lighting;  ///< The light that colormaps are meant to show.
  ConvertOptions convert;
};

namespace {

std::string as_words(const Json& value) {
  if (value.is_null()) return "none";
  if (const auto* flag = std::get_if<bool>(&value.value())) return *flag ? "yes" : "no";
  if (const auto* text = std::get_if<std::string>(&value.value())) {
    return text->empty() ? "none" : printable(*text);
  }
  const auto* items = std::get_if<Json::Array>(&value.value());
  if (items == nullptr) return value.dump();
  std::vector<std::string> words(items->size());
  std::ranges::transform(*items, words.begin(), as_words);
  return join(words, ", ");
}

std::string as_lines(const std::string& name, const Json::Object& facts) {
  std::string text = printable(name) + '\n';
  for (auto [key, value] : facts) {
    std::ranges::replace(key, '_', ' ');
    if (key == "lumps") continue;  // There may be thousands, so only --json lists them.
    if (key != "materials") text += fmt::format("  {:<18} {}\n", key, as_words(value));
    for (const Json& material : key == "materials" ? value.array() : Json::Array()) {
      const Json& ramps = material["ramps"];
      text += fmt::format("  {:<18} {} ({}){}\n", "material", as_words(material["name"]),
                          as_words(material["color"]),
                          ramps.is_null()         ? ""
                          : ramps.array().empty() ? ", not seen"
                                                  : " in " + as_words(ramps));
    }
  }
  return text;
}

Product inspect(const std::vector<Path>& paths, const ReadOptions& read,
                const Yardstick& yardstick) {
  Product product;
  Json::Array files;
  for (const Path& path : paths) {
    try {
      FileFacts file = examine_file(path, read, yardstick);
      append(product.warnings, about(path.generic_string(), file.warnings));
      product.text += as_lines(path.generic_string(), file.facts);
      file.facts.emplace(file.facts.begin(), "path", path.generic_string());
      files.emplace_back(std::move(file.facts));
    } catch (const Error& error) {
      product.errors.push_back({error.message(), path.generic_string()});
    }
  }
  product.summary = "inspected " + count_of(files.size(), "file");
  product.figures = {{"files", std::move(files)}};
  return product;
}

}  // namespace

OptionList options_of(InspectJob& job) {
  OptionList list;
  list.inputs(job.inputs, "Files, or folders and globs of pictures").is_required = true;
  add_light_options(list, job.lighting);
  add_palette_options(list, job.palette, PaletteUse::kLighting);
  add_format_options(list, job.convert);
  add_material_option(list, job.convert);
  add_metric_option(list, job.convert.metric);
  list.idle_if(
      Message::format("without {}", Flag("-p")), [&] { return job.palette.palette.empty(); },
      job.lighting, job.palette, job.convert.material, job.convert.metric);
  return list;
}

Plan plan(const InspectJob& job) {
  std::optional<LoadedPalette> loaded;
  if (!job.palette.palette.empty()) loaded = load_palette(job.palette);
  const std::optional<Palette> palette = loaded ? std::optional(loaded->palette) : std::nullopt;
  const std::vector<Path> paths =
      InputSet(job.inputs,
               {.read = read_options(job.convert), .opens_archives = false, .masks = Masks::kTaken})
          .paths();
  std::shared_ptr<const Baker> baker;
  if (palette && !palette->matchable().empty())
    baker = std::make_shared<Baker>(*palette, job.convert, BakeContext{.history = loaded->history});
  return single_step(
      loaded, {.inputs = paths, .make = [=] {
                 return inspect(paths, read_options(job.convert), {palette, baker, job.lighting});
               }});
}

BoundJob bind_inspect_job() { return bind_job<InspectJob>(); }

}  // namespace palkiln
