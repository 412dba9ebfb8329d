#include "palkiln/formats/picture.h"

#include "palkiln/base/limits.h"

namespace palkiln {

Size ReadOptions::admit(std::int64_t width, std::int64_t height) const {
  check_picture_size(width, height);
  const Size admitted{static_cast<int>(width), static_cast<int>(height)};
  if (on_size) on_size(admitted);
  return admitted;
}

}  // namespace palkiln
