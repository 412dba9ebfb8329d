#include "palkiln/options/syntax.h"

#include <algorithm>

#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"
#include "palkiln/options/named_ranges.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/shell.h"
#include "palkiln/values.h"

namespace palkiln {

int parse_integer(std::string_view text, int least, int most) {
  const std::optional<int> value = to_int(trimmed(text));
  if (!value || *value < least || *value > most) {
    throw UsageError("found \"{}\"; expected a whole number from {} to {}", text, least, most);
  }
  return *value;
}

double parse_number(std::string_view text, double least, double most) {
  const std::optional<double> value = to_double(trimmed(text));
  if (!value || *value < least || *value > most) {
    throw UsageError("found \"{}\"; expected a number from {} to {}", text, least, most);
  }
  return *value;
}

Size parse_size(std::string_view text) {
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const Size size{to_int(text.substr(0, cross)).value_or(0),
                  to_int(text.substr(std::min(cross + 1, text.size()))).value_or(0)};
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxSide) {
    throw UsageError("found \"{}\"; expected WxH, such as 64x128, with sides from 1 to {}", text,
                     kMaxSide);
  }
  return size;
}

std::size_t parse_choice(std::string_view text, std::span<const std::string> choices) {
  const auto found = std::ranges::find(choices, to_lower(text));
  if (found == choices.end())
    throw UsageError("found \"{}\"; expected {}", text, join_choices(choices));
  return found - choices.begin();
}

Syntax<int> integer_syntax(int least, int most) {
  return {"N", [=](std::string_view text) { return parse_integer(text, least, most); },
          [](int value) { return std::to_string(value); }};
}

Syntax<double> number_syntax(double least, double most) {
  return {"X", [=](std::string_view text) { return parse_number(text, least, most); },
          [](double value) { return fmt::format("{}", value); }};
}

Syntax<std::string> text_syntax(std::string value_name) {
  return {std::move(value_name), [](std::string_view text) { return std::string(text); },
          std::identity()};
}

Syntax<Srgb8> color_syntax() {
  const auto parse = [](std::string_view text) {
    if (const std::optional<Srgb8> color = from_hex(trimmed(text))) return *color;
    throw UsageError("found \"{}\"; expected a colour as RRGGBB, such as ff00ff", text);
  };
  return {"RRGGBB", parse, [](Srgb8 color) { return to_hex(color); }};
}

Syntax<Size> size_syntax() {
  return {"WxH", parse_size,
          [](Size size) { return fmt::format("{}x{}", size.width, size.height); }};
}

Syntax<IndexSet> ranges_syntax() {
  return {"RANGES", IndexSet::parse,
          [](const IndexSet& set) { return set.empty() ? "none" : set.to_string(); }, true};
}

Syntax<int> index_syntax() {
  Syntax<int> syntax = integer_syntax(0, kPaletteSize - 1);
  return {"INDEX", syntax.parse, syntax.spell, true};
}

Syntax<std::vector<RampPair>> moves_syntax() {
  const auto parse = [](std::string_view text) {
    std::vector<RampPair> moves;
    for (const std::string_view part : split(text, ",")) {
      const auto sides = split(part, ":");
      if (sides.size() != 2) throw UsageError("found \"{}\"; expected OLD:NEW, as 4-6:11-13", part);
      moves.push_back({IndexSet::parse(sides[0]), IndexSet::parse(sides[1])});
    }
    return moves;
  };
  const auto spell = [](const std::vector<RampPair>& moves) {
    std::vector<std::string> parts;
    for (const auto& [from, to] : moves)
      parts.push_back(as_one_part(from) + ':' + (to.empty() ? "none" : as_one_part(to)));
    return join(parts, ",");
  };
  return {"OLD:NEW", parse, spell, true};
}

Syntax<RampPair> ramp_pair_syntax() {
  const auto parse = [](std::string_view text) {
    const auto sides = split(text, ":");
    if (sides.size() != 2)
      throw UsageError("found \"{}\"; expected one FROM:TO, as 1-15:16-31", text);
    return RampPair{IndexSet::parse(sides[0]), IndexSet::parse(sides[1])};
  };
  return {"FROM:TO", parse,
          [](const RampPair& pair) {
            return ranges_syntax().spell(pair.from) + ':' + ranges_syntax().spell(pair.to);
          },
          true};
}

Syntax<Path> path_syntax(std::string value_name) {
  const auto parse = [](std::string_view text) {
    if (text.empty()) throw UsageError("the path is empty");
    // MinGW's library would take such a path for one on the current drive.
    if (kOwnShell == Shell::kWindows && with_slashes(text).starts_with("//") &&
        !Path(text).has_root_name())
      throw UsageError("{} is on a network share; give the share a drive letter", text);
    return expand_home(text);
  };
  return {std::move(value_name), parse, [](const Path& path) { return path.generic_string(); }};
}

}  // namespace palkiln
