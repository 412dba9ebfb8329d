// Every picture format in the table, and what is then done with a picture.

#include "fuzz.h"
#include "palkiln/bake/baker.h"
#include "palkiln/formats/picture_formats.h"

void palkiln::fuzz(ByteView bytes) {
  static const Baker kBaker({.colors = {kBlack, kWhite}}, {.trim = true});
  for (const PictureFormat& format : picture_formats()) {
    if (format.decode == nullptr) continue;
    try {
      kBaker.bake(format.decode(bytes, small_pictures()));
    } catch (const Error&) {
      continue;
    }
  }
}
