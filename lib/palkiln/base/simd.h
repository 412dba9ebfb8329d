#pragma once

#include <string_view>

namespace palkiln {

/// Has the kernels use the instruction set of that name, to test or to time it. Throws a UsageError
/// that lists those which this build has and this CPU runs.
void use_instruction_set(std::string_view name);

}  // namespace palkiln
