#include "palkiln/project/init_job.h"

#include "palkiln/base/embedded.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/toml.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/shell.h"
#include "palkiln/project/project.h"

namespace palkiln {
namespace {

constexpr std::string_view kTemplate =
    R"(# `palkiln build` makes what this file lists, and `palkiln build --watch` keeps it so.
# Keys are the flags' names (see `palkiln convert --help`). Paths start from this file.
version = 1

palette = {0}  # A palette file, or the built-in desert or vga.

[[palette-convert]]  # The 768 bytes that an engine loads.
output = "out/palette.pal"

[[colormap]]
output = "out/colormap.bin"
art = [{1}]  # It is solved for these pictures.
# hue-shift = 16

[[convert]]
input = [{1}]
output = "out/sprites"
# trim = true
# dither = "pattern"
)";

}  // namespace

std::string starter_project(const Path& palette, std::span<const Path> pictures) {
  return fmt::format(kTemplate, toml_string(palette.generic_string()),
                     pictures.empty() ? toml_string("renders") : toml_paths(pictures));
}

std::string toml_paths(std::span<const Path> paths) {
  std::vector<std::string> texts;
  for (const Path& path : paths) texts.push_back(toml_string(path.generic_string()));
  return join(texts, ", ");
}

OptionList options_of(InitJob& job) {
  OptionList list;
  Option& path = list.input("path", job.path, "Where to write palkiln.toml (default here)");
  path.is_positional = true;
  path.value_name = "FOLDER";
  list.palette("palette", job.palette,
               "The project's palette (default a new palette.toml, a copy of desert)")
      .letter = 'p';
  return list;
}

Plan plan(const InitJob& job) {
  const Path file = extension_of(job.path) == ".toml"
                        ? job.path
                        : (job.path / kProjectFileName).lexically_normal();
  if (file_status(file))
    throw Error("{}: it is there already, and was left as it is", file.generic_string());
  const bool is_new = job.palette.empty();
  const auto make = [file, is_new,
                     palette = is_new ? file.parent_path() / "palette.toml" : job.palette] {
    const bool stays = !is_new && (is_built_in_palette(palette) || palette.is_absolute());
    const Path named = stays ? palette : path_from(file.parent_path(), palette);
    if (!is_new && !is_built_in_palette(palette) && !file_status(palette))
      throw Error("{}: there is no such palette file", palette.generic_string());
    make_folder(file.parent_path() / "renders");
    Product product{
        .files = {{file, to_bytes(starter_project(named))}},
        .summary = fmt::format(
            "wrote {}; put pictures in {}/ and run `palkiln build {}`", file.generic_string(),
            (file.parent_path() / "renders").generic_string(), shell_word(file.generic_string())),
        .figures = {{"output", file.generic_string()}}};
    if (is_new && !file_status(palette))
      product.files.push_back(
          {palette, to_bytes(embedded_file("palettes/desert.toml", embedded_palettes()))});
    return product;
  };
  return single_step({}, {.output = file, .make = make});
}

}  // namespace palkiln
