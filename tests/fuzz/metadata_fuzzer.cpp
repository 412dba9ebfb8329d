// EXIF blocks and ICC profiles.

#include "fuzz.h"
#include "palkiln/formats/pictures/metadata.h"

void palkiln::fuzz(ByteView bytes) {
  exif_orientation(bytes);
  is_srgb_profile(bytes);
}
