#include "palkiln/core.h"

namespace palkiln {

std::string_view version() { return PALKILN_VERSION; }

}  // namespace palkiln
