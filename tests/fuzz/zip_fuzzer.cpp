#include "fuzz.h"
#include "palkiln/formats/zip.h"

void palkiln::fuzz(ByteView bytes) {
  for (const ZipEntry& entry : list_zip(bytes)) read_zip_entry(bytes, entry);
}
