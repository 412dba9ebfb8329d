// EXIF blocks and ICC profiles.

#include "fuzz.h"
#include "palkiln/color/color_space.h"
#include "palkiln/formats/pictures/metadata.h"

void palkiln::fuzz(ByteView bytes) {
  exif_orientation(bytes);
  SrgbConverter(ColorSpace::of_profile(bytes))(0.2, 0.5, 0.9);
}
