// Jobs that turn each picture into a file of its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/file_baker.h"
#include "palkiln/sources/memory_gate.h"

namespace palkiln {

struct BatchOptions {
  std::vector<Path> inputs;  ///< Files, folders and globs.
  Path output;         ///< A folder; or a file, if it has an extension and the input is one file.
  std::string format;  ///< If empty: by the output file's extension, and TEX in a folder.
  std::string extension;  ///< For a folder's files, in place of the format's own.
  WriteOptions write;
};

void add_batch_options(OptionList& list, BatchOptions& options);

/// All that lies between a picture and its texture.
void add_baking_options(OptionList& list, const BatchOptions& batch, ConvertOptions& convert);

/// `options` with what `format` implies. Throws UsageError if they ask for what it cannot hold.
ConvertOptions for_format(ConvertOptions options, const PictureFormat& format);

/// Throws UsageError if the options leave it open.
const PictureFormat& output_format(const BatchOptions& options);

/// `options`, with the engine whose format the batch writes if they name none.
PaletteOptions with_implied_engine(PaletteOptions options, const BatchOptions& batch);

/// The same for a batch that bakes. A picture that its engine never lights may use the fullbrights.
PaletteOptions palette_for(const PaletteOptions& options, const BatchOptions& batch,
                           const ConvertOptions& convert);

/// What a batch makes of one input. Its warnings name the input.
struct Converted {
  Texture texture;
  KeyWish key;
  WarningList warnings;
  MemoryClaim memory;
  bool keeps_columns = false;  ///< The file was column-major, and its output should be too.
};

/// What a batch does with each input.
struct BatchWork {
  SearchOptions search;
  std::function<Converted(const Input&)> make;
  std::function<std::vector<Path>(const Input&)> also_read;  ///< The other files that `make` reads.
  std::optional<Engine> engine;
  std::string settings;  ///< As `Step::variant`.
};

/// A step for each input; or one for all, if the output is a file that holds many pictures.
Plan plan_batch(const BatchOptions& options, LoadedPalette palette, const BatchWork& work);

}  // namespace palkiln
