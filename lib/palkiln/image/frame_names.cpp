#include "palkiln/image/frame_names.h"

#include <optional>

#include "palkiln/base/path.h"
#include "palkiln/base/text.h"

namespace palkiln {

std::string animation_of(std::string_view name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  if (digits == name.size()) return {};
  const std::string_view stem =
      name.substr(0, name.substr(0, digits).find_last_not_of("_-. /") + 1);
  return std::string(stem.empty() ? "default" : stem);
}

Sequence sequence_of(const std::string& name) {
  const std::string animation = animation_of(name);
  for (const std::string& stem : {animation, name}) {
    const std::size_t mark = stem.rfind("_d");
    const std::optional<int> direction =
        mark == std::string::npos ? std::nullopt : to_int(stem.substr(mark + 2));
    if (direction) return {stem.substr(0, mark), *direction};
  }
  const std::string lump = Path(name).filename().string();
  if (lump.size() == 6 && lump == to_upper(lump) && lump[4] >= 'A' && lump[5] >= '1' &&
      lump[5] <= '8')
    return {lump.substr(0, 4), lump[5] - '1'};
  return {animation.empty() ? name : animation, 0};
}

}  // namespace palkiln
