#include <fstream>

#include "palkiln/base/text.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/color/linear_tables.h"
#include "palkiln/color/metric_space.h"
#include "palkiln/color/oklab.h"
#include "palkiln/values.h"
#include "support/expect.h"
#include "support/samples.h"

namespace palkiln {
namespace {

// The rows of a table in shared/reference; none if it is not there.
std::vector<std::vector<double>> reference(const std::string& name) {
  std::ifstream file(project_file("../shared/reference/" + name));
  std::vector<std::vector<double>> rows;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    auto& row = rows.emplace_back();
    for (const std::string_view field : split(line, ",\r")) row.push_back(to_double(field).value());
  }
  return rows;
}

void expect_near(Oklab actual, Oklab expected, double tolerance) {
  EXPECT_NEAR(actual.l, expected.l, tolerance);
  EXPECT_NEAR(actual.a, expected.a, tolerance);
  EXPECT_NEAR(actual.b, expected.b, tolerance);
}

TEST(Oklab, MatchesPublishedPrimaries) {
  expect_near(to_oklab(rgb(0xff0000)), {0.627955, 0.224863, 0.125846}, 1e-6);
  expect_near(to_oklab(rgb(0x00ff00)), {0.866440, -0.233888, 0.179498}, 1e-6);
  expect_near(to_oklab(rgb(0x0000ff)), {0.452014, -0.032457, -0.311528}, 1e-6);
  expect_near(to_oklab(rgb(0x008000)), {0.51975, -0.1403, 0.10768}, 1e-5);
}

TEST(Oklab, MatchesTheReferenceTables) {
  const auto from_srgb = reference("oklab_srgb.csv");
  if (from_srgb.empty()) GTEST_SKIP() << "needs ../shared/reference";
  for (const auto& v : from_srgb)
    expect_near(to_oklab(Srgb{v[0], v[1], v[2]}), {v[3], v[4], v[5]}, 1e-5);
  for (const auto& v : reference("oklab_xyz.csv")) {
    const LinearRgb light{3.2409699 * v[0] - 1.5373832 * v[1] - 0.4986108 * v[2],
                          -0.9692436 * v[0] + 1.8759675 * v[1] + 0.0415551 * v[2],
                          0.0556301 * v[0] - 0.2039770 * v[1] + 1.0569715 * v[2]};
    expect_near(to_oklab(light), {v[3], v[4], v[5]}, 1e-3);
  }
}

TEST(Oklab, LeadsBackToTheSameBytes) {
  for (const Rgba8 pixel : noise({100, 100}).pixels) {
    ASSERT_EQ(to_srgb8(to_linear(to_oklab(pixel.rgb()))), pixel.rgb());
  }
  for (int byte = 0; byte < 256; ++byte) ASSERT_EQ(byte_of_linear(kLinearOfByte[byte]), byte);
}

TEST(Oklab, TheToeHasThePublishedShape) {
  EXPECT_NEAR(toe(to_oklab(rgb(0x010101)).l), 0.01642, 1e-5);
  EXPECT_NEAR(toe(to_oklab(rgb(0x808080)).l), 0.53571, 1e-5);
  EXPECT_NEAR(inverse_toe(0.14018), 0.24353, 1e-5);
}

TEST(Metric, SinglePrecisionFollowsTheDefinition) {
  for (const Rgba8 pixel : noise({50, 50}).pixels) {
    const Oklab lab = to_oklab(pixel.rgb());
    const MetricPoint plain = locate(Metric::kOklab, pixel.rgb());
    const MetricPoint tuned = locate(Metric::kOklabTuned, pixel.rgb());
    expect_near({plain.x, plain.y, plain.z}, lab, 2e-6);
    expect_near({tuned.x, tuned.y, tuned.z}, {toe(lab.l), 2 * lab.a, 2 * lab.b}, 4e-6);
  }
}

TEST(Ciede2000, MatchesSharmaAtTheAwkwardHues) {
  EXPECT_NEAR(ciede2000({50, 2.6772, -79.7751}, {50, 0, -82.7485}), 2.0425, 1e-4);
  EXPECT_NEAR(ciede2000({50, 2.49, -0.001}, {50, -2.49, 0.0009}), 7.1792, 1e-4);
  EXPECT_NEAR(ciede2000({50, 2.49, -0.001}, {50, -2.49, 0.0011}), 7.2195, 1e-4);
}

TEST(Ciede2000, MatchesAllOfSharmasPairs) {
  const auto pairs = reference("ciede2000_sharma.csv");
  if (pairs.empty()) GTEST_SKIP() << "needs ../shared/reference";
  EXPECT_EQ(pairs.size(), 34U);
  for (const auto& v : pairs)
    EXPECT_NEAR(ciede2000({v[0], v[1], v[2]}, {v[3], v[4], v[5]}), v[6], 1e-4);
}

}  // namespace
}  // namespace palkiln
