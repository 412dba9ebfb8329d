#pragma once

#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// The pictures that a colormap is to suit.
class ArtFiles {
 public:
  /// A folder that has no pictures yet is no error.
  ArtFiles(std::span<const Path> inputs, const LoadedPalette& palette, const Selection& selection);

  /// With their glow masks.
  std::vector<Path> paths() const;

  /// Converts them as `convert` does by default. Throws Error if one cannot be read.
  ArtCensus census(Metric metric) const;

 private:
  Palette palette_;
  BakeContext context_;
  InputSet pictures_;
};

}  // namespace palkiln
