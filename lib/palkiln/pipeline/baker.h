#pragma once

#include <string>
#include <vector>

#include "palkiln/formats/picture.h"
#include "palkiln/pipeline/memory_gate.h"
#include "palkiln/quantize/quantizer.h"

namespace palkiln {

/// Everything that happens to a picture between its file and its indices.
struct BakeOptions {
  ReadOptions read;
  QuantizeOptions quantize;
};

/// Something made from a picture file. Warnings name the file.
template <class Content>
struct FromFile {
  Content content;
  std::vector<std::string> warnings;
  MemoryClaim memory;  ///< Drop it before reading another file on the same thread.
};

/// Reads any picture. Errors name the file.
FromFile<Picture> load_picture(const Path& path, const ReadOptions& options = {});

/// How a picture looks; `palette` gives the colours to a format that has none.
RgbaImage appearance(Picture picture, const Palette& palette);

/// Turns pictures into textures of one palette. Thread-safe; keep one for a whole batch.
class Baker {
 public:
  Baker(Palette palette, BakeOptions options);

  const Palette& palette() const { return quantizer_.palette(); }

  /// Errors name the file.
  FromFile<Texture> bake_file(const Path& path) const;

  /// Adds to the picture's warnings.
  Texture bake(Picture& picture) const;

 private:
  Texture bake_bytes(ByteView bytes, const ReadOptions& read,
                     std::vector<std::string>& warnings) const;

  BakeOptions options_;
  Quantizer quantizer_;
};

}  // namespace palkiln
