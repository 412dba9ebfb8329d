#include "fuzz.h"
#include "palkiln/project/lock_file.h"

void palkiln::fuzz(ByteView bytes) {
  upgrade_cached_history(bytes, "palkiln.toml", {{"beige", "16-31"}});
  gather_facts(as_text(bytes));
  encode_lock(decode_lock(bytes));
}
