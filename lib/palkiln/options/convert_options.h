#pragma once

#include <filesystem>

#include "palkiln/bake/bake_options.h"
#include "palkiln/formats/file_options.h"

namespace palkiln {

/// Every option of `palkiln convert` that lies between a picture's file and its texture.
struct ConvertOptions {
  ReadOptions read;
  BakeOptions bake;

  /// A picture that is light where texels are to be fullbrights. If this is empty and the palette
  /// has fullbrights, a file NAME takes the picture NAME_glow beside it, if there is one.
  std::filesystem::path glow;
};

}  // namespace palkiln
