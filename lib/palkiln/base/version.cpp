#include "palkiln/base/version.h"

namespace palkiln {

std::string_view version() { return PALKILN_VERSION; }

}  // namespace palkiln
