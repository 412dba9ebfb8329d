#pragma once

// What a batch reads and writes, and what its format implies.

#include "palkiln/bake/prepare.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/options/options.h"
#include "palkiln/sources/palette_source.h"

namespace palkiln {

struct BatchOptions {
  std::vector<Path> inputs;  ///< Files, folders and globs.
  Path output;         ///< A folder; or a file, if it has an extension and the input is one file.
  std::string format;  ///< If empty: by the output file's extension, and TEX in a folder.
  std::string extension;  ///< For a folder's files, in place of the format's own.
  WriteOptions write;
};

void add_batch_options(OptionList& list, BatchOptions& options);

/// Adds every option that turns a picture into a texture, `--mips` included.
void add_baking_options(OptionList& list, const BatchOptions& batch, ConvertOptions& convert);

/// What the batch's format and palette tell a Baker. Throws UsageError if `options` ask for what
/// the format cannot hold.
BakeContext context_for(const BatchOptions& batch, const ConvertOptions& options,
                        const LoadedPalette& palette);

/// The format that the batch writes. Throws UsageError if the options do not settle which.
const PictureFormat& output_format(const BatchOptions& options);

/// `options`, with the engine of the batch's output format if they name no engine.
PaletteOptions with_implied_engine(PaletteOptions options, const BatchOptions& batch);

/// Like `with_implied_engine`, for a batch that bakes. If no palette is named, it takes that of an
/// archive among the inputs. In a format that the engine never lights, the fullbrights count as
/// ordinary colours.
PaletteOptions palette_for(const PaletteOptions& options, const BatchOptions& batch,
                           const ConvertOptions& convert);

/// True if the output is one file that holds many pictures, as Build's ART does.
bool gathers(const BatchOptions& options);

/// False if the output is a folder.
bool writes_one_file(const BatchOptions& options);

/// Throws UsageError if the output cannot take `count` pictures.
void check_output(const BatchOptions& options, std::size_t count);

}  // namespace palkiln
