#include "palkiln/sources/palette_source.h"

#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/base/text.h"
#include "palkiln/palette/engine_rules.h"

namespace palkiln {
std::optional<std::uint8_t> transparent_index(const PaletteFile& file,
                                              const PaletteOptions& options) {
  if (!options.transparent.automatic) return options.transparent.index;
  if (options.engine) return transparent_index_of(*options.engine);
  if (file.is_doom) return std::nullopt;
  if (file.marked_transparent) return file.marked_transparent;
  for (std::size_t index = file.colors.size(); index-- > 0;) {
    if (file.colors[index] == kKeyPink) return index;
  }
  return std::nullopt;
}

Palette make_palette(const PaletteFile& file, const PaletteOptions& options) {
  return {.colors = file.colors,
          .transparent = transparent_index(file, options),
          .excluded = options.exclude,
          .fullbright = options.fullbright.value_or(options.engine ? fullbrights_of(*options.engine)
                                                                   : IndexSet())};
}

std::string LoadedPalette::describe() const {
  if (!palette.transparent) return fmt::format("palette {}, no transparent index", name);
  return fmt::format("palette {}, transparent index {}", name, *palette.transparent);
}

LoadedPalette load_palette(const PaletteOptions& options) {
  if (options.palette.empty()) {
    throw UsageError("no palette was named; give -p with a file, {}, or set PALKILN_PALETTE",
                     join_choices(built_in_palette_names()));
  }
  LoadedPalette loaded{.name = options.palette.string()};
  const PaletteFile file =
      in_context(loaded.name, [&] { return read_palette(options.palette, options.read); });
  loaded.palette = make_palette(file, options);
  if (!is_built_in_palette(options.palette)) loaded.file = options.palette;
  loaded.format = file.format;
  for (const std::string& note : file.notes) loaded.warnings.push_back(loaded.name + ": " + note);
  return loaded;
}

LoadedPalette load_second_palette(PaletteOptions options, const Path& palette, LoadedPalette& first,
                                  std::vector<Path>& inputs) {
  options.palette = palette;
  LoadedPalette second = load_palette(options);
  first.warnings.insert(first.warnings.end(), second.warnings.begin(), second.warnings.end());
  if (second.file) inputs.push_back(*second.file);
  return second;
}

}  // namespace palkiln
