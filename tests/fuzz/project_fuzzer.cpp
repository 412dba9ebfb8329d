#include "fuzz.h"
#include "palkiln/project/project.h"

void palkiln::fuzz(ByteView bytes) { parse_project(bytes, "nowhere/palkiln.toml"); }
