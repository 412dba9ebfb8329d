#pragma once

#include <memory>
#include <optional>

#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/options/options.h"
#include "palkiln/values.h"

namespace palkiln {

struct LoadedPalette;

/// Which entry stands for a hole.
struct Transparency {
  /// Use the engine's transparent index; else the index that the file marks; else the last entry
  /// that is ff00ff.
  bool automatic = true;
  std::optional<std::uint8_t> index;  ///< Used unless `automatic`.
};

struct PaletteOptions {
  Path palette;  ///< A file, or a built-in palette's name.
  PaletteReadOptions read;
  std::optional<Engine> engine;
  Transparency transparent;
  IndexSet exclude;
  std::optional<IndexSet> fullbright;          ///< If not given, the palette's and the engine's.
  std::optional<std::vector<IndexSet>> cycle;  ///< If not given, the ramps that the palette marks.
  /// Set by a project, which adds what it knows of each palette that is loaded.
  std::function<void(const PaletteOptions&, LoadedPalette&)> in_project;
};

/// How much a job has to know of a palette. Each level includes the levels before it.
enum class PaletteUse {
  kColors,    ///< Its colours and its transparent index.
  kLighting,  ///< Its fullbrights.
  kMatching,  ///< Which entries a colour may be matched to.
  kBaking,    ///< Which entries cycle, and so are never given to ordinary pixels.
};

void add_palette_options(OptionList& list, PaletteOptions& options,
                         PaletteUse use = PaletteUse::kMatching);

/// Adds `--cycle` alone. PaletteUse::kBaking already includes it.
void add_cycle_option(OptionList& list, PaletteOptions& options);

/// Like `add_palette_options` without `--palette`, for a job that names its palettes in another
/// way.
void add_palette_rules(OptionList& list, PaletteOptions& options,
                       PaletteUse use = PaletteUse::kMatching);

}  // namespace palkiln
