// What the OpenImageIO module exports. No exception leaves it.
#pragma once

#include <string>

#include "palkiln/core.h"
#include "palkiln/formats/decoding.h"

namespace palkiln {

/// Raise this whenever a type that `palkiln_oiio_read` takes, or one inside it, changes.
inline constexpr int kModuleRevision = 4;

/// C++ objects pass between the library and the module, so the two must agree on this text.
inline std::string module_version() {
  return std::string(version()) + " revision " + std::to_string(kModuleRevision);
}

/// What the module made of a file.
struct ModuleResult {
  Picture picture;
  Message error;  ///< Empty unless the file is at fault.
  bool lacks_memory = false;
};

extern "C" {

/// The module's `module_version()`. This signature never changes.
const char* palkiln_oiio_version() noexcept;

/// `format` is OpenImageIO's name for the format.
void palkiln_oiio_read(const std::string& format, ByteView bytes, const DecodeOptions& options,
                       ModuleResult& result) noexcept;
}

}  // namespace palkiln
