#include "palkiln/base/simd.h"

#include <algorithm>
#include <atomic>

#include <hwy/targets.h>

#include "palkiln/base/text.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// The instruction sets that this CPU runs, as Highway's bits. Each set needs the sets before it.
std::int64_t targets_of_cpu() {
#if HWY_ARCH_X86 && defined(__GNUC__)
  __builtin_cpu_init();
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") &&
                    __builtin_cpu_supports("pclmul");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512cd");
  return (ssse3 ? HWY_SSSE3 : 0) | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) |
         (avx3 ? HWY_AVX3 : 0);
#elif HWY_ARCH_X86
  return hwy::SupportedTargets() & (HWY_SSSE3 | HWY_SSE4 | HWY_AVX2 | HWY_AVX3);
#else
  return 0;
#endif
}

// A better instruction set has a lower bit.
std::vector<std::int64_t> usable_targets() {
  std::vector<std::int64_t> targets;
  for (std::int64_t rest = (targets_of_cpu() & HWY_TARGETS) | HWY_STATIC_TARGET; rest != 0;
       rest &= rest - 1)
    targets.push_back(rest & -rest);
  return targets;
}

std::atomic<std::int64_t>& target_in_use() {
  static std::atomic<std::int64_t> target = usable_targets().front();
  return target;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::int64_t target : usable_targets())
    names.push_back(to_lower(hwy::TargetName(target)));
  return names;
}

void use_instruction_set(std::string_view name) {
  const std::vector<std::string> names = instruction_sets();
  const auto found = std::ranges::find(names, to_lower(name));
  if (found == names.end())
    throw UsageError("found \"{}\"; expected {}", name, join_choices(names));
  target_in_use() = usable_targets()[found - names.begin()];
}

std::int64_t chosen_target() { return target_in_use().load(std::memory_order_relaxed); }

}  // namespace palkiln
