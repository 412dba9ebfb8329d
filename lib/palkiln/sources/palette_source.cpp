#include "palkiln/sources/palette_source.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/unread_formats.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/archives.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

PaletteFile read_named_palette(const PaletteOptions& options) {
  return in_context(options.palette.generic_string(),
                    [&] { return read_palette(options.palette, options.read); });
}

}  // namespace

Palette make_palette(const PaletteFile& file, const PaletteOptions& options) {
  Palette palette = make_palette(file, options.engine);
  if (!options.transparent.automatic) {
    palette.transparent = options.transparent.index;
    palette.is_key_guessed = false;
  }
  palette.excluded = palette.excluded | options.exclude;
  palette.fullbright = options.fullbright.value_or(palette.fullbright);
  if (!options.cycle) return palette;
  const std::vector<Cycle> marked = std::exchange(palette.cycles, {});
  for (const IndexSet& entries : *options.cycle) {
    if (const IndexSet bad = entries - palette.visible(); !bad.empty())
      throw UsageError("{}: {} is the key, or past the palette's end", Flag("--cycle"),
                       bad.to_string());
    const auto known = std::ranges::find(marked, entries, &Cycle::entries);
    if (!entries.empty()) palette.cycles.push_back(known != marked.end() ? *known : Cycle{entries});
  }
  return palette;
}

std::string LoadedPalette::describe() const {
  if (!palette.transparent) return fmt::format("palette {}, no transparent index", name);
  return fmt::format("palette {}, transparent index {}", name, *palette.transparent);
}

std::string LoadedPalette::caption() const {
  return LoadedPalette{palette, Path(name).filename().string()}.describe();
}

bool is_built_in_palette(const Path& name) {
  return std::ranges::count(built_in_palette_names(), name.generic_string()) != 0 &&
         (!file_status(name) || is_folder(name));
}

PaletteFile read_palette(const Path& path_or_name, PaletteReadOptions options) {
  if (is_built_in_palette(path_or_name))
    return built_in_palette(path_or_name.generic_string(), options.number);
  const std::optional<FileStatus> status = file_status(path_or_name);
  if (!status && !is_standard_stream(path_or_name)) {
    throw Error("there is no such file, and it is not a built-in palette ({})",
                join_choices(built_in_palette_names()));
  }
  // A game's WAD may be far larger than any palette file, and only one lump of it is needed.
  if (status && status->is_regular && status->size > 768 &&
      is_wad(read_file_part(path_or_name, 0, 12)))
    return palette_of_wad(open_wad(path_or_name), options);
  if (status && extension_of(path_or_name) == ".pk3")
    return decode_palette(read_file(path_or_name), options);
  if (status && status->is_regular && status->size > kMaxSmallFileBytes) {
    if (const std::string why = why_unread(read_file_part(path_or_name, 0, 64), path_or_name);
        !why.empty())
      throw Error("{}", why);
  }
  options.path = path_or_name;
  if (is_standard_stream(path_or_name)) {  // Standard input can be read only once.
    static const Bytes kPiped = read_file(path_or_name, kMaxSmallFileBytes);
    return decode_palette(kPiped, options);
  }
  return decode_palette(read_file(path_or_name, kMaxSmallFileBytes), options);
}

LoadedPalette load_palette(const PaletteOptions& options) {
  if (options.palette.empty()) {
    throw UsageError("no palette was named; give {} with a file, {}, or set PALKILN_PALETTE",
                     Flag("-p"), join_choices(built_in_palette_names()));
  }
  LoadedPalette loaded{.name = options.palette.generic_string()};
  const PaletteFile file = read_named_palette(options);
  loaded.palette = make_palette(file, options);
  if (!is_built_in_palette(options.palette)) loaded.file = options.palette;
  loaded.format = file.format;
  loaded.labels = file.labels;
  if (options.in_project) options.in_project(options, loaded);
  loaded.warnings = about(loaded.name, file.warnings);
  if (options.read.bits && !file.takes_bits)
    loaded.warnings.push_back(
        {Warning::Kind::kIdleOption,
         Message::format("{} does nothing, as this is no raw palette", Flag("--palette-bits")),
         loaded.name});
  return loaded;
}

NamedRanges read_range_names(const PaletteOptions& options) {
  if (options.palette.empty()) return {};
  return ranges_of({.ramps = read_named_palette(options).ramps});
}

LoadedPalette load_second_palette(PaletteOptions options, const Path& palette, LoadedPalette& first,
                                  std::vector<Path>& inputs) {
  options.palette = palette;
  options.in_project = {};
  LoadedPalette second = load_palette(options);
  append(first.warnings, second.warnings);
  if (second.file) inputs.push_back(*second.file);
  return second;
}

}  // namespace palkiln
