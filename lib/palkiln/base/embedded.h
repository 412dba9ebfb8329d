#pragma once

#include <string_view>

#include "palkiln/base/bytes.h"

namespace palkiln {

struct EmbeddedFile {
  std::string_view path;  ///< In the source tree.
  ByteView bytes;
};

/// The files that the build put into the library.
std::span<const EmbeddedFile> embedded_files();

/// Empty if there is none.
inline ByteView embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.bytes;
  }
  return {};
}

}  // namespace palkiln
