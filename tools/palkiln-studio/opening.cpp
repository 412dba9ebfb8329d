#include "opening.h"

#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/codecs.h"
#include "palkiln/formats/toml_text.h"
#include "palkiln/project/init_job.h"
#include "palkiln/sources/recipe_file.h"
#include "palkiln/sources/search.h"
#include "shared_studio.h"

namespace palkiln {
namespace {

// The newest palette of ramps in this folder, as an earlier run may have saved one; or else desert.
Path last_saved_palette() {
  std::pair<std::int64_t, Path> newest = {0, "desert"};
  for (const FolderEntry& entry : list_folder(".")) {
    if (extension_of(entry.name) == ".toml" && is_ramps_toml(palette_bytes(entry.name)))
      newest = std::max(newest, {file_status(entry.name)->changed_ns, entry.name});
  }
  return newest.second;
}

}  // namespace

Workbench loose_workbench(const std::vector<Path>& inputs, const Path& palette,
                          std::span<Option* const> settings) {
  std::vector<Path> pictures, recipes;
  for (const Path& input : inputs) {
    if (is_single_file(input) && !file_status(input))
      throw Error("{}: there is no such file or folder", input.generic_string());
    (is_recipe_name(input) || (is_folder(input) && !recipes_in(input).empty()) ? recipes : pictures)
        .push_back(input);
  }
  TomlText text(
      as_bytes(starter_project(palette.empty() ? last_saved_palette() : palette, pictures)));
  for (const Option* option : settings) {
    if (!option->is_given || option->is_path()) continue;
    std::vector<std::string> values = option->get();
    for (std::string& value : values)
      value = option->kind == Option::Kind::kText ? toml_string(value) : value;
    text.set(text.root(), option->name,
             option->repeats  ? '[' + join(values, ", ") + ']'
             : values.empty() ? ""
                              : values[0]);
  }
  if (!recipes.empty())
    text.append(
        fmt::format("[[compose]]\ninput = [{}]\noutput = \"out/textures\"\n", toml_paths(recipes)));
  Workbench bench(unused_name("", "palkiln"), text.bytes());
  // Report a mistake, such as a mistyped name, at once rather than open a browser to show it.
  if (!bench.trouble().empty()) throw Error("{}", bench.trouble());
  return bench;
}

Studio studio_with_left_overs(Workbench bench) {
  const Path file = unsaved_file_of(bench.draft().file);
  return Studio(std::move(bench), file_status(file) ? read_file(file) : Bytes());
}

}  // namespace palkiln
