#include "palkiln/options/options.h"

#include <algorithm>

#include "palkiln/base/error.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

Path parse_path(std::string_view text) {
  if (text.empty()) throw UsageError("the path is empty");
  return text;
}

Option& of_kind(Option::Kind kind, Option& option) {
  option.kind = kind;
  return option;
}

}  // namespace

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

Srgb8 parse_color(std::string_view text) {
  if (const std::optional<Srgb8> color = from_hex(trimmed(text))) return *color;
  throw UsageError("found \"{}\"; expected a colour as RRGGBB, such as ff00ff", text);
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

Option& OptionList::add(Option option) {
  option.group = group_;
  if (record_ != nullptr) {
    const bool is_flag = option.value_name.empty();
    option.set = [is_flag, words = record_, name = option.name,
                  set = option.set](std::string_view text) {
      set(text);
      if (!is_flag || text == "true")
        words->push_back(is_flag ? "--" + name : fmt::format("--{}={}", name, text));
    };
  }
  return options_.emplace_back(std::move(option));
}

Option& OptionList::flag(std::string name, bool& target, std::string help) {
  const auto parse = [](std::string_view text) { return text == "true"; };
  return of_kind(Option::Kind::kFlag, parsed(std::move(name), "", target, parse, std::move(help)));
}

Option& OptionList::integer(std::string name, int& target, int least, int most, std::string help) {
  const auto parse = [=](std::string_view text) { return parse_integer(text, least, most); };
  Option& option = parsed(std::move(name), "N", target, parse, std::move(help));
  option.default_value = std::to_string(target);
  return of_kind(Option::Kind::kInteger, option);
}

Option& OptionList::integer(std::string name, std::optional<int>& target, int least, int most,
                            std::string help) {
  const auto parse = [=](std::string_view text) { return parse_integer(text, least, most); };
  return of_kind(Option::Kind::kInteger,
                 parsed(std::move(name), "N", target, parse, std::move(help)));
}

Option& OptionList::number(std::string name, double& target, double least, double most,
                           std::string help) {
  const auto parse = [=](std::string_view text) { return parse_number(text, least, most); };
  Option& option = parsed(std::move(name), "X", target, parse, std::move(help));
  option.default_value = fmt::format("{}", target);
  return of_kind(Option::Kind::kNumber, option);
}

Option& OptionList::text(std::string name, std::string value_name, std::string& target,
                         std::string help) {
  const auto parse = [](std::string_view text) { return text; };
  return parsed(std::move(name), std::move(value_name), target, parse, std::move(help));
}

Option& OptionList::input(std::string name, Path& target, std::string help) {
  return of_kind(Option::Kind::kInput,
                 parsed(std::move(name), "FILE", target, parse_path, std::move(help)));
}

Option& OptionList::palette(std::string name, Path& target, std::string help) {
  return of_kind(Option::Kind::kPalette,
                 parsed(std::move(name), "FILE|NAME", target, parse_path, std::move(help)));
}

Option& OptionList::output(std::string value_name, Path& target, std::string help) {
  Option& option = parsed("output", std::move(value_name), target, parse_path, std::move(help));
  option.letter = 'o';
  option.is_required = true;
  return of_kind(Option::Kind::kOutput, option);
}

Option& OptionList::inputs(std::string name, std::vector<Path>& target, std::string help) {
  Option& option = add({std::move(name), Option::Kind::kInput, "INPUT", std::move(help),
                        [&target](std::string_view text) { target.push_back(parse_path(text)); }});
  option.is_positional = option.name == "input";
  option.repeats = true;
  return option;
}

Option& OptionList::choice(std::string name, std::string& target, std::vector<std::string> choices,
                           std::string help) {
  const auto parse = [choices](std::string_view text) {
    return choices[parse_choice(text, choices)];
  };
  Option& option = parsed(std::move(name), "NAME", target, parse, std::move(help));
  option.choices = std::move(choices);
  option.default_value = target;
  return option;
}

const Option* OptionList::find(std::string_view name) const {
  const auto found = std::ranges::find(options_, name, &Option::name);
  return found == options_.end() ? nullptr : &*found;
}

}  // namespace palkiln
