// The C header, which must also agree with the library on what a TEX file is.

#include <cstdlib>

#include "fuzz.h"
#include "palkiln/formats/pictures/tex.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln_tex.h"

void palkiln::fuzz(ByteView bytes) {
  static const Bytes kPalette(768);
  palkiln_tex tex;
  if (palkiln_tex_open(&tex, bytes.data(), bytes.size()) != PALKILN_OK) {
    decode_tex(bytes, small_pictures());
    std::abort();  // The library took it.
  }
  palkiln_tex_matches_palette(&tex, kPalette.data());
  const IndexedPicture picture = std::get<IndexedPicture>(decode_tex(bytes).content);
  for (int level = 0; level < tex.levels; ++level) {
    const palkiln_image image = palkiln_tex_image(&tex, level, tex.layers - 1);
    const auto view = generate({image.width, image.height},
                               [&](int x, int y) { return palkiln_image_at(&image, x, y); });
    const IndexedImage& ours = picture.texture.levels[level].back();
    if (view != (picture.key ? with_key(ours, *picture.key) : ours)) std::abort();
  }
}
