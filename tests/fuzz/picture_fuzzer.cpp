// Every picture format in the table, with its first frames, and what is then done with a picture.

#include "fuzz.h"
#include "palkiln/bake/baker.h"
#include "palkiln/formats/picture_formats.h"

void palkiln::fuzz(ByteView bytes) {
  static const Baker kBaker({.colors = {kBlack, kWhite}}, {.trim = true});
  for (const PictureFormat& format : picture_formats()) {
    if (!format.is_read()) continue;
    DecodeOptions options = small_pictures();
    options.format = format.name;
    try {
      const Animation animation = open_frames(bytes, options);
      for (int i = 0; i < std::min(animation.frame_count(), 4); ++i)
        kBaker.bake(animation.frame(i));
    } catch (const Error&) {
      continue;
    }
  }
}
