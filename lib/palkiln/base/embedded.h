#pragma once

#include <string_view>

#include "palkiln/base/bytes.h"

namespace palkiln {

struct EmbeddedFile {
  std::string_view path;  ///< In the source tree.
  ByteView bytes;
};

// The files that the build has embedded in palkiln-core, in palkiln, and in the studio, in that
// order.
std::span<const EmbeddedFile> embedded_palettes();
std::span<const EmbeddedFile> embedded_files();
std::span<const EmbeddedFile> embedded_studio();

/// The bytes of the embedded file at `path`; empty if there is no such file.
inline ByteView embedded_file(std::string_view path,
                              std::span<const EmbeddedFile> files = embedded_files()) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.bytes;
  }
  return {};
}

}  // namespace palkiln
