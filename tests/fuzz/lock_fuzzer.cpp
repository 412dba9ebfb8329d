#include "fuzz.h"
#include "palkiln/project/lock_file.h"

void palkiln::fuzz(ByteView bytes) {
  decode_cached_history(bytes);
  encode_lock(decode_lock(bytes));
}
