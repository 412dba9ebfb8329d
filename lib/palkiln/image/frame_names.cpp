#include "palkiln/image/frame_names.h"

#include <optional>

#include "palkiln/base/path.h"
#include "palkiln/base/text.h"

namespace palkiln {

namespace {

constexpr std::string_view kDigits = "0123456789";

// Takes off what some programs write after a frame's number: its scale, or its duration.
std::string_view without_remark(std::string_view name) {
  for (const auto& [start, end] :
       {std::pair<std::string_view, std::string_view>{"@", "x"}, {"_delay-", "s"}, {" (", "ms)"}}) {
    const std::size_t at = name.rfind(start);
    if (at == std::string_view::npos || !name.ends_with(end)) continue;
    const std::string_view rest = name.substr(at + start.size());
    if (rest.size() > end.size() &&
        rest.find_first_not_of("0123456789.") == rest.size() - end.size())
      return name.substr(0, at);
  }
  return name;
}

}  // namespace

std::string animation_of(std::string_view name) {
  std::string_view numbered = without_remark(name);
  if (numbered.ends_with(')') || numbered.ends_with(']')) numbered.remove_suffix(1);
  if (const std::size_t digits = numbered.find_last_not_of(kDigits) + 1; digits < numbered.size()) {
    const std::string_view stem =
        name.substr(0, name.substr(0, digits).find_last_not_of("_-. /#([") + 1);
    return std::string(stem.empty() ? "default" : stem);
  }
  const std::size_t file = name.rfind('/') + 1, end = name.find_first_not_of(kDigits, file),
                    stem = name.find_first_not_of("_-. ", end);
  if (end == file || stem == end || stem == std::string_view::npos) return {};
  return std::string(name.substr(0, file)).append(name.substr(stem));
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
