#include "new_palettes.h"

#include "palkiln/base/embedded.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/palette/ramps.h"
#include "setting_edits.h"

namespace palkiln {
namespace {

// Runs the command `name` without writing anything, and returns its files and messages.
Product run_in_memory(std::string_view name, const Settings& settings, const PlanContext& context) {
  const BoundJob job = std::ranges::find(job_kinds(), name, &JobKind::name)->bind();
  job.options.apply(settings);
  Product product = job.plan(context).step(0).make();
  if (!product.errors.empty()) throw Error("{}", product.errors[0].line());
  return product;
}

}  // namespace

std::string start_ramps_file(Draft& draft, const LoadedPalette& loaded) {
  const Path file =
      unused_name(draft.file.parent_path(), loaded.file ? loaded.file->stem().string() : "palette");
  const bool is_desert = loaded.name == "desert" && !loaded.file;
  draft.palette = is_desert ? to_bytes(embedded_file("palettes/desert.toml", embedded_palettes()))
                            : encode_palette(draft.layout.with_its_ramps(), "ramps");
  // The key is now a ramp, which moves with the others.
  if (!is_desert && loaded.palette.transparent) set_for_palette(draft, "transparent", "");
  rename_palette(draft, file);
  return fmt::format("The palette will be saved as {}, and {} stays as it is.",
                     file.generic_string(), loaded.name);
}

std::string adopt_palette(Draft& draft, const Path& name, Bytes bytes) {
  Path file = draft.file.parent_path() / name;
  for (int number = 2; file_status(file) && palette_bytes(file) != bytes; ++number)
    file.replace_filename(
        fmt::format("{}-{}{}", name.stem().string(), number, name.extension().string()));
  if (file == draft.file) throw Error("a palette cannot have the project's name");
  // These settings name entries of the old palette, and mean nothing in the new one.
  for (const char* setting : {"transparent", "fullbright"}) set_for_palette(draft, setting, "");
  rename_palette(draft, file);
  draft.palette = std::move(bytes);
  draft.layout.ramps.clear();
  ++draft.layout.generation;
  return fmt::format("The palette is now {}.", file.generic_string());
}

std::string fit_palette(Draft& draft) {
  Setting inputs{"input"};
  for (const ProjectTable& table : project_of(draft).tables) {
    if (!has_word("convert atlas", table.kind->name) || !uses_draft_palette(table, draft)) continue;
    for (const std::string& input : table.job.options.find("input")->get()) {
      if (!is_single_file(input) || file_status(input)) inputs.values.push_back(input);
    }
  }
  try {
    if (inputs.values.empty()) throw NoPictures("no inputs");
    const Product fitted = run_in_memory("palette fit", {inputs, {"output", {"fitted.toml"}}}, {});
    return adopt_palette(draft, "fitted.toml", fitted.files.at(0).bytes);
  } catch (const NoPictures&) {
    throw Error("add some pictures to the project first");
  }
}

std::string fill_spare_entries(Draft& draft) {
  const Project project = project_of(draft);
  UnsavedFiles files;
  files.put(draft.palette_file, draft.palette);
  const ReadingFrom reading(files);
  Settings settings = project.palette_settings;
  std::erase_if(settings, [](const Setting& setting) { return setting.name == "material"; });
  settings.push_back({"output", {"tuned.toml"}});
  const Palette palette = palette_of(draft).palette;
  if (palette.size() < kPaletteSize - 1)  // Index 255 is left free for a key.
    settings.push_back(
        {"spare",
         {(uncovered_entries(palette) | IndexSet::range(palette.size(), kPaletteSize - 2))
              .to_string()}});
  const Product tuned = run_in_memory(
      "palette tune", settings, {.lights_of = std::bind_front(lights_of, std::cref(project))});
  if (tuned.notes.empty())
    throw Error("the palette has no free entries; shorten or remove a ramp first");
  draft.palette = tuned.files.at(0).bytes;
  return fmt::format("{}.", tuned.notes[0]);
}

}  // namespace palkiln
