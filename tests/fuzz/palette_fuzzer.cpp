// Every palette format, the directory of a WAD, and colormaps.

#include "fuzz.h"
#include "palkiln/formats/engines/table_file.h"
#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/formats/pictures/bmp.h"
#include "palkiln/formats/pictures/pcx.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/formats/png/png_chunks.h"

void palkiln::fuzz(ByteView bytes) {
  const bool is_picture = is_png(bytes) || is_pcx(bytes) || is_indexed_bmp(bytes) || is_tex(bytes);
  if (is_picture) return;  // They have fuzzers that keep them small.
  if (looks_like_colormap(bytes)) decode_colormap(bytes);
  decode_palette(bytes);
}
