// The shared library of Highway 1.0.3 spends some 4 ms on calibrating a timer as it is loaded,
// which is a third of the time of converting one sprite. All that the program needs of it is to
// know the CPU. With these three functions of its interface defined here, the linker leaves it out.
// Our library, and any other release or processor, use Highway's own.

#include <cstdint>

#include <hwy/highway.h>

#if HWY_ARCH_X86_64 && HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH == 3

namespace {

std::int64_t pinned_targets = 0;

std::int64_t targets_of_this_cpu() {
  std::int64_t targets = HWY_SCALAR | HWY_EMU128;
  if (!__builtin_cpu_supports("ssse3")) return targets;
  targets |= HWY_SSSE3;
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("aes") ||
      !__builtin_cpu_supports("pclmul"))
    return targets;
  targets |= HWY_SSE4;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma"))
    return targets;
  targets |= HWY_AVX2;
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return has_avx512 ? targets | HWY_AVX3 : targets;
}

}  // namespace

hwy::ChosenTarget& hwy::GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

std::int64_t hwy::SupportedTargets() {
  return pinned_targets != 0 ? pinned_targets : targets_of_this_cpu();
}

void hwy::SetSupportedTargetsForTest(std::int64_t targets) {
  pinned_targets = targets;
  GetChosenTarget().DeInit();
}

#endif
