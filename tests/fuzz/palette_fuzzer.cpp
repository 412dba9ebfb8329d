// Every palette format, the directory of a WAD, and colormaps.

#include "fuzz.h"
#include "palkiln/formats/bmp.h"
#include "palkiln/formats/palette_file.h"
#include "palkiln/formats/pcx.h"
#include "palkiln/formats/png_chunks.h"
#include "palkiln/formats/table_file.h"
#include "palkiln/formats/tex.h"

void palkiln::fuzz(ByteView bytes) {
  const bool is_picture = is_png(bytes) || is_pcx(bytes) || is_indexed_bmp(bytes) || is_tex(bytes);
  if (is_picture) return;  // They have fuzzers that keep them small.
  if (looks_like_colormap(bytes)) decode_colormap(bytes);
  decode_palette(bytes);
}
