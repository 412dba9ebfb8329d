#include "palkiln/formats/picture.h"

#include <algorithm>

#include "palkiln/base/limits.h"

namespace palkiln {

IndexedPicture with_color_table(IndexedImage image, std::vector<Rgba8> colors) {
  if (const std::size_t highest = std::ranges::max(image.pixels); highest >= colors.size()) {
    throw Error("a pixel has index {}, but the picture's palette has only {} colours", highest,
                colors.size());
  }
  return {Texture(std::move(image)), std::move(colors)};
}

Size ReadOptions::admit(std::int64_t width, std::int64_t height) const {
  check_picture_size(width, height);
  const Size admitted{static_cast<int>(width), static_cast<int>(height)};
  if (on_size) on_size(admitted);
  return admitted;
}

}  // namespace palkiln
