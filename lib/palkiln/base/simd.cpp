#include "palkiln/base/simd.h"

#include <hwy/targets.h>

#include "palkiln/base/text.h"
#include "palkiln/values.h"

namespace palkiln {

void use_instruction_set(std::string_view name) {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (names.emplace_back(to_lower(hwy::TargetName(target))) == to_lower(name))
      return hwy::SetSupportedTargetsForTest(target);
  }
  throw UsageError("found \"{}\"; expected {}", name, join_choices(names));
}

}  // namespace palkiln
