#pragma once

#include <string>
#include <vector>

#include "palkiln/bake/prepare.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {

/// Turns pictures into textures of one palette. Thread-safe; keep one for a whole batch.
class Baker {
 public:
  Baker(Palette palette, BakeOptions options);

  const Palette& palette() const { return quantizer_.palette(); }
  const Quantizer& quantizer() const { return quantizer_; }

  /// How to search for this baker's inputs.
  SearchOptions search_options(const Path& output = {}) const;

  /// The glow mask that goes into an input's texture, if any does.
  std::vector<Path> masks_for(const Input& input) const;

  std::vector<Path> masks_for(const InputSet& inputs) const;

  /// Reads a picture as `bake` needs it. Errors name the file.
  FromFile<Picture> load(const Input& input) const;

  /// Reads the input's glow mask, whose alpha says what glows. It is empty if there is none.
  RgbaImage load_mask(const Input& input) const;

  /// Those two and `bake`, but quicker. Errors name the file.
  FromFile<Texture> bake_file(const Input& input) const;

  /// Adds to `warnings`.
  Texture bake(Picture picture, std::vector<std::string>& warnings,
               const RgbaImage& mask = {}) const;

  /// The picture as it is about to be matched.
  RgbaImage prepare(Picture picture) const;

  /// `image` with the palette's transparent index for its holes; solid pixels that have that index
  /// move to the nearest. If there is none, with an index that it does not use.
  IndexedImage give_key(IndexedImage image, std::vector<std::string>& warnings) const;

 private:
  using Levels = std::vector<IndexedImage>;

  Texture bake_bytes(ByteView bytes, const ReadOptions& read, std::vector<std::string>& warnings,
                     const RgbaImage& mask) const;
  Levels bake_indexed(IndexedImage image, std::vector<Rgba8> colors, const RgbaImage& mask,
                      std::vector<std::string>& warnings) const;

  Levels finish(IndexedImage image, RgbaImage source, const RgbaImage& mask) const;

  BakeOptions options_;
  Quantizer quantizer_;
};

}  // namespace palkiln
