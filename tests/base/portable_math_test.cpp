#include "palkiln/base/portable_math.h"

#include <cmath>

#include "support/expect.h"

namespace palkiln {
namespace {

TEST(PortableMath, AgreesWithTheCLibrary) {
  for (int step = 1; step < 2000; ++step) {
    const double x = step * 0.00731;
    EXPECT_NEAR(portable::log(x), std::log(x), 1e-14);
    EXPECT_NEAR(portable::exp(-x), std::exp(-x), 1e-14);
    EXPECT_NEAR(portable::cbrt(x - 7), std::cbrt(x - 7), 1e-14);
    EXPECT_NEAR(portable::sin(x - 7), std::sin(x - 7), 1e-14);
    EXPECT_NEAR(portable::cos(x - 7), std::cos(x - 7), 1e-14);
    EXPECT_NEAR(portable::atan2(std::sin(x), std::cos(x)), std::atan2(std::sin(x), std::cos(x)),
                1e-14);
  }
}

}  // namespace
}  // namespace palkiln
