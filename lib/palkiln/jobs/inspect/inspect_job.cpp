#include "palkiln/jobs/inspect/inspect_job.h"

#include <algorithm>

#include "palkiln/base/error.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/jobs/inspect/file_facts.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/options/shared_options.h"
#include "palkiln/sources/inputs.h"

namespace palkiln {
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
    if (key == "lumps") continue;  // Thousands, which only --json lists.
    text += fmt::format("  {:<18} {}\n", key, as_words(value));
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
      product.errors.push_back({error.what(), path.generic_string()});
    }
  }
  product.summary = "inspected " + count_of(files.size(), "file");
  product.figures = {{"files", std::move(files)}};
  return product;
}

}  // namespace

OptionList options_of(InspectJob& job) {
  OptionList list;
  list.inputs("input", job.inputs, "Files, or folders and globs of pictures").is_required = true;
  add_light_options(list, job.lighting);
  add_palette_options(list, job.palette);
  add_read_options(list, job.read);
  list.idle_if(
      "fade light light-curve ambient palette-bits palette-number engine transparent exclude "
      "fullbright",
      "without -p", [&] { return job.palette.palette.empty(); });
  return list;
}

Plan plan(const InspectJob& job) {
  std::optional<LoadedPalette> loaded;
  if (!job.palette.palette.empty()) loaded = load_palette(job.palette);
  const std::optional<Palette> palette = loaded ? std::optional(loaded->palette) : std::nullopt;
  const std::vector<Path> paths =
      InputSet(job.inputs, {.read = job.read, .opens_archives = false}).paths();
  return single_step(loaded, {.inputs = paths, .make = [=] {
                                return inspect(paths, job.read, {palette, job.lighting});
                              }});
}

}  // namespace palkiln
