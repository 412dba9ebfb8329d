#pragma once

#include <string_view>

#include "palkiln/base/bytes.h"

namespace palkiln {

struct EmbeddedFile {
  std::string_view path;  ///< In the source tree.
  ByteView bytes;
};

// The files that the build has put into the core library, the other one, and the studio.
std::span<const EmbeddedFile> embedded_palettes();
std::span<const EmbeddedFile> embedded_files();
std::span<const EmbeddedFile> embedded_studio();

/// Empty if there is none.
inline ByteView embedded_file(std::string_view path,
                              std::span<const EmbeddedFile> files = embedded_files()) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.bytes;
  }
  return {};
}

}  // namespace palkiln
