// The published constants of Oklab (Ottosson, revision of 2021-01-25), row by row.
#pragma once

#include <array>

namespace palkiln {

inline constexpr std::array<double, 9> kLmsFromLinear = {
    0.4122214708, 0.5363325363, 0.0514459929,  //
    0.2119034982, 0.6806995451, 0.1073969566,  //
    0.0883024619, 0.2817188376, 0.6299787005};

inline constexpr std::array<double, 9> kLabFromRoots = {
    0.2104542553, 0.7936177850,  -0.0040720468,  //
    1.9779984951, -2.4285922050, 0.4505937099,   //
    0.0259040371, 0.7827717662,  -0.8086757660};

inline constexpr double kToe1 = 0.206;
inline constexpr double kToe2 = 0.03;
inline constexpr double kToe3 = (1 + kToe1) / (1 + kToe2);

}  // namespace palkiln
