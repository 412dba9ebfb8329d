#include "fuzz.h"
#include "palkiln/pipeline/project.h"

void palkiln::fuzz(ByteView bytes) { parse_project(bytes, "nowhere/palkiln.toml"); }
