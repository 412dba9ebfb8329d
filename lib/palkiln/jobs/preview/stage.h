#pragma once

#include <string>
#include <vector>

#include "palkiln/jobs/preview/cast.h"
#include "palkiln/options/preview_options.h"
#include "palkiln/preview/raycaster.h"
#include "palkiln/sources/inputs.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

/// The scenes of a preview: with `--split` the classic scene, and then palkiln's.
struct Stage {
  Palette palette;
  std::vector<Scene> scenes;
  Warnings warnings;
};

/// `options` as tiles need them: with wrapping, and without an outline.
ConvertOptions tile_options(ConvertOptions options);

/// Bakes the pictures that `options` name. Errors name their file.
Cast load_cast(const PreviewOptions& options, const LoadedPalette& palette,
               const Selection& selection, Warnings& warnings);

/// Bakes the pictures, and makes the colormaps. Errors name their file.
Stage load_stage(const PreviewOptions& options, const LoadedPalette& palette,
                 const Selection& selection = {});

/// The files that `load_stage` reads.
std::vector<Path> files_of(const PreviewOptions& options, const Palette& palette,
                           const Selection& selection = {});

/// The recipes among the scene's inputs, and the files, folders and globs that they name.
std::vector<Path> further_sources(const PreviewOptions& options);

Viewpoint viewpoint_of(const PreviewOptions& options);

/// The scenes side by side.
IndexedImage render(const Stage& stage, const MapStream& map, const Viewpoint& viewpoint);

}  // namespace palkiln
