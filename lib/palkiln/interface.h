#pragma once

// What core.cpp and palkiln.cpp share. It is not installed.

#include "palkiln/bake/baker.h"
#include "palkiln/base/context.h"

namespace palkiln {

/// `message`, with the fields of the option structs in place of its flags.
std::string naming_fields(const Message& message);

/// Returns `work()`. An Error from `work` is thrown again with the names of fields in place of
/// flags.
template <class Work>
auto for_caller(Work work) try {
  return work();
} catch (const UsageError& error) {
  throw UsageError("{}", naming_fields(error.message()));
} catch (const Error& error) {
  throw Error("{}", naming_fields(error.message()));
}

/// Throws UsageError unless a caller's palette has 1 to 256 colours, and its ramps lie within them.
void check_shape(const Palette& palette);

/// Adds `found` to the caller's warnings, if the caller wants any.
void pass_on(Warnings found, Warnings* warnings);

/// The baked texture, with its holes marked as Converter promises. Passes its warnings on to the
/// caller, as being about `file`.
Texture hand_over(Baked baked, const Palette& palette, Warnings* warnings,
                  std::string_view file = {});

/// A picture's first layer in true colour. Passes its warnings on to the caller, as being about
/// `file`.
RgbaImage hand_over(Picture picture, const Palette& palette, Warnings* warnings,
                    std::string_view file = {});

/// Checks a caller's colormap, and encodes it in `format`, or else as `path` suggests.
Bytes encode_colormap(const Colormap& colormap, const Palette& palette, std::string_view format,
                      const std::filesystem::path& path);

}  // namespace palkiln
