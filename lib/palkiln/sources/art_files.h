#pragma once

#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// The pictures that a colormap is to suit.
class ArtFiles {
 public:
  /// A folder that has no pictures yet is no error.
  ArtFiles(std::span<const Path> inputs, const LoadedPalette& palette, const Selection& selection);

  /// The pictures' files, and their glow masks.
  std::vector<Path> paths() const;

  /// Converts the pictures as `convert` does by default, and counts their use of the palette.
  /// Throws Error if a picture cannot be read.
  ArtCensus census(Metric metric) const;

 private:
  Palette palette_;
  BakeContext context_;
  InputSet pictures_;
};

}  // namespace palkiln
