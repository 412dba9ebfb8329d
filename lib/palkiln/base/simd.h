// Chooses among the copies of a kernel that Highway compiles, one for each instruction set.
//
// Highway's own dispatch would load its shared library. Version 1.0.3 of that library calibrates a
// timer as it is loaded, which takes about as long as all the rest of converting a sprite.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace palkiln {

/// The instruction sets that this build has and this CPU runs, the best first.
std::vector<std::string> instruction_sets();

/// Has the kernels use the instruction set of that name, to test or to time it. Throws a UsageError
/// unless it is among `instruction_sets`.
void use_instruction_set(std::string_view name);

/// Highway's bit for the instruction set in use.
std::int64_t chosen_target();

template <typename Kernel>
Kernel choose_kernel(Kernel baseline,
                     std::initializer_list<std::pair<std::int64_t, Kernel>> others) {
  const std::int64_t chosen = chosen_target();
  for (const auto& [target, kernel] : others) {
    if (target == chosen && kernel != nullptr) return kernel;
  }
  return baseline;
}

}  // namespace palkiln

/// The copy of a kernel for the instruction set in use. It needs <hwy/highway.h>.
#define PALKILN_DISPATCH(name)                                                  \
  choose_kernel(&HWY_STATIC_DISPATCH(name), {{HWY_AVX3, HWY_CHOOSE_AVX3(name)}, \
                                             {HWY_AVX2, HWY_CHOOSE_AVX2(name)}, \
                                             {HWY_SSE4, HWY_CHOOSE_SSE4(name)}, \
                                             {HWY_SSSE3, HWY_CHOOSE_SSSE3(name)}})
