#include "support/samples.h"

#include <random>

#include <gtest/gtest.h>

#include "palkiln/base/simd.h"
#include "palkiln/image/raster_ops.h"

namespace palkiln {

Path project_file(const Path& path) { return PALKILN_ROOT / path; }

Palette desert() {
  Palette palette{.transparent = 255};
  const Bytes bytes = read_file(project_file("palettes/desert.pal"));
  for (std::size_t i = 0; i < bytes.size(); i += 3)
    palette.colors.push_back({bytes[i], bytes[i + 1], bytes[i + 2]});
  return palette;
}

Palette awkward_palette() {
  Palette palette{.transparent = 7, .excluded = IndexSet::parse("0,100-120")};
  for (const Rgba8 pixel : noise({203, 1}).pixels) palette.colors.push_back(pixel.rgb());
  for (int i = 0; i < 20; ++i) palette.colors[200 - 9 * i] = palette.colors[i];
  palette.colors[30] = {10, 10, 10};  // Euclidean distance cannot choose between these two.
  palette.colors[31] = {10, 10, 8};
  return palette;
}

RgbaImage noise(Size size, unsigned seed) {
  std::mt19937 random(seed);
  return RgbaImage(generate(size, [&](int, int) { return with_alpha(rgb(random())); }));
}

IndexedImage indexed(Size size, Bytes indices, std::optional<std::uint8_t> transparent) {
  IndexedImage image(size);
  image.pixels = std::move(indices);
  image.transparent = transparent;
  return image;
}

void on_every_target(const std::function<void()>& test) {
  for (const std::string& name : instruction_sets()) {
    SCOPED_TRACE(name);
    use_instruction_set(name);
    test();
  }
  use_instruction_set(instruction_sets().front());
}

}  // namespace palkiln
