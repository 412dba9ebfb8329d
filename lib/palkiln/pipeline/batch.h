// Jobs that turn each picture into a file of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/pipeline/baker.h"
#include "palkiln/pipeline/options.h"
#include "palkiln/pipeline/plan.h"

namespace palkiln {

struct BatchOptions {
  std::vector<Path> inputs;  ///< Files, folders and globs.
  Path output;         ///< A folder; or a file, if it has an extension and the input is one file.
  std::string format;  ///< If empty: by the output file's extension, and TEX in a folder.
  std::string extension;  ///< For a folder's files, in place of the format's own.
  WriteOptions write;
};

void add_batch_options(OptionList& list, BatchOptions& options);

/// Throws UsageError if the options leave it open.
const PictureFormat& output_format(const BatchOptions& options);

/// A step for each input, which writes what `make` returns for it. `also_read` gives any other
/// files that go into that.
Plan plan_batch(const BatchOptions& options, LoadedPalette palette,
                std::function<FromFile<Texture>(const Path&)> make,
                const std::function<std::vector<Path>(const Path&)>& also_read = {});

}  // namespace palkiln
