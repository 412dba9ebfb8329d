#pragma once

#include <functional>
#include <string>
#include <vector>

#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/formats/picture.h"
#include "palkiln/sources/inputs.h"
#include "palkiln/sources/memory_gate.h"

namespace palkiln {

/// Something made from a picture file. Warnings name the file.
template <class Content>
struct FromFile {
  Content content;
  std::vector<std::string> warnings;
  MemoryClaim memory;          ///< Drop it before reading another file on the same thread.
  bool keeps_columns = false;  ///< The file was column-major, and what is made of it should be.
};

/// The largest that a picture of some size will be while it is worked on.
using Growth = std::function<Size(Size)>;

/// Returns `decode(bytes, options, warnings)`, with the file's name on whatever goes wrong.
template <class Content, class Decode>
FromFile<Content> from_file(const Input& input, ReadOptions options, const Growth& growth,
                            Decode decode) {
  FromFile<Content> result;
  options.path = input.path;
  if (input.lump) options.format = input.lump->format;
  const auto read = [&] {
    return input.lump ? read_file_part(input.path, input.lump->entry.offset, input.lump->entry.size)
                      : read_file(input.path);
  };
  options.on_size = [&](Size size) {
    result.memory.reset();
    result.memory = claim_memory(growth ? growth(size) : size);
  };
  result.content =
      in_context(input.name(), [&] { return decode(read(), options, result.warnings); });
  for (std::string& warning : result.warnings) warning.insert(0, input.name() + ": ");
  return result;
}

/// Reads any picture. Errors name the file.
FromFile<Picture> load_picture(const Input& input, const ReadOptions& options = {},
                               const Growth& growth = {});

/// True if `path` is a PNG that `command` has signed.
bool was_made_by(const Path& path, std::string_view command);

/// For work without a palette. Throws Error if the picture is bare indices.
void require_colors(const Picture& picture);

/// How a picture looks; `palette` gives the colours to a format that has none.
RgbaImage appearance(Picture picture, const Palette& palette);

}  // namespace palkiln
