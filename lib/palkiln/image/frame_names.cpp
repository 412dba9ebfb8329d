#include "palkiln/image/frame_names.h"

#include <optional>

#include "palkiln/base/path.h"
#include "palkiln/base/text.h"

namespace palkiln {

namespace {

constexpr std::string_view kDigits = "0123456789";

// If `name` ends in `start`, a number and `end`, returns the position of `start`.
std::optional<std::size_t> find_remark(std::string_view name, std::string_view start,
                                       std::string_view end) {
  const std::size_t at = name.rfind(start);
  if (at == std::string_view::npos || !name.ends_with(end)) return std::nullopt;
  const std::string_view rest = name.substr(at + start.size());
  const bool has_number =
      rest.size() > end.size() && rest.find_first_not_of("0123456789.") == rest.size() - end.size();
  return has_number ? std::optional(at) : std::nullopt;
}

// "hit" for what file managers call its copies: "hit - Copy (2)", "hit copy 2" and "hit (copy 1)".
std::string_view original_of(std::string_view name) {
  const std::size_t at = to_lower(name).rfind("copy");
  if (at == std::string_view::npos || at < 2 || (name[at - 1] != ' ' && name[at - 1] != '(') ||
      name.find_first_not_of("0123456789 ()", at + 4) != std::string_view::npos)
    return {};
  return name.substr(0, name.substr(0, at).find_last_not_of(" -(") + 1);
}

}  // namespace

std::string animation_of(std::string_view name) {
  if (const std::optional<std::size_t> scale = find_remark(name, "@", "x")) {
    const std::string plain = animation_of(name.substr(0, *scale));
    return plain.empty() ? plain : plain + std::string(name.substr(*scale));
  }
  if (const std::string_view original = original_of(name); !original.empty())
    return std::string(original);
  std::string_view numbered =
      name.substr(0, find_remark(name, "_delay-", "s")
                         .value_or(find_remark(name, " (", "ms)").value_or(name.size())));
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
