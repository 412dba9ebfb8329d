#pragma once

#include <string>
#include <vector>

#include "palkiln/pipeline/bake_options.h"
#include "palkiln/pipeline/picture_file.h"

namespace palkiln {

/// Turns pictures into textures of one palette. Thread-safe; keep one for a whole batch.
class Baker {
 public:
  Baker(Palette palette, BakeOptions options);

  const Palette& palette() const { return quantizer_.palette(); }

  Keying keying(bool has_alpha) const { return quantizer_.keying(has_alpha); }

  /// Reads a picture as `bake` needs it. Errors name the file.
  FromFile<Picture> load(const Path& path) const;

  /// `load` and `bake`, but quicker. Errors name the file.
  FromFile<Texture> bake_file(const Path& path) const;

  /// Adds to `warnings`.
  Texture bake(Picture picture, std::vector<std::string>& warnings) const;

  /// The picture as it is about to be matched.
  RgbaImage prepare(Picture picture) const;

 private:
  Texture bake_bytes(ByteView bytes, const ReadOptions& read,
                     std::vector<std::string>& warnings) const;
  RgbaImage prepare(RgbaImage image, bool is_exposed) const;
  IndexedImage bake_layer(IndexedImage image, std::vector<Rgba8> colors) const;
  IndexedImage finish(IndexedImage image) const;

  BakeOptions options_;
  Quantizer quantizer_;
};

}  // namespace palkiln
