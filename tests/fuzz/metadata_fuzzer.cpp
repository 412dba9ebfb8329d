// EXIF blocks and ICC profiles.

#include "fuzz.h"
#include "palkiln/formats/metadata.h"

void palkiln::fuzz(ByteView bytes) {
  exif_orientation(bytes);
  is_srgb_profile(bytes);
}
