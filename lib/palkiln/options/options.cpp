#include "palkiln/options/options.h"

#include <algorithm>

#include "palkiln/base/error.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/process.h"

namespace palkiln {
namespace {

Option& of_kind(Option::Kind kind, Option& option) {
  option.kind = kind;
  return option;
}

std::string as_it_is(std::string_view text) { return std::string(text); }

}  // namespace

void Option::inherit_from_environment() {
  if (environment == nullptr) return;
  if (const auto value = environment_variable(environment)) set(*value, Source::kInherited);
}

std::vector<std::string> Option::arguments() const {
  std::vector<std::string> words;
  for (const std::string& value : get()) {
    if (kind != Kind::kFlag) {
      words.push_back(is_positional ? value : fmt::format("--{}={}", name, value));
    } else if (value == "true") {
      words.push_back("--" + name);
    }
  }
  return words;
}

Option& Option::show_default() {
  default_value = join(get(), " ");
  return *this;
}

Option& OptionList::add(Option option) {
  option.group = group_;
  option.initial = option.get();
  return options_->emplace_back(std::move(option));
}

Option& OptionList::flag(std::string name, bool& target, std::string help) {
  const Syntax<bool> syntax{"", [](std::string_view text) { return text == "true"; },
                            [](bool value) { return value ? "true" : "false"; }};
  return of_kind(Option::Kind::kFlag, add(std::move(name), target, syntax, std::move(help)));
}

Option& OptionList::integer(std::string name, int& target, int least, int most, std::string help) {
  return of_kind(Option::Kind::kInteger,
                 add(std::move(name), target, integer_syntax(least, most), std::move(help)))
      .show_default();
}

Option& OptionList::integer(std::string name, std::optional<int>& target, int least, int most,
                            std::string help) {
  return of_kind(Option::Kind::kInteger,
                 add(std::move(name), target, integer_syntax(least, most), std::move(help)));
}

Option& OptionList::number(std::string name, double& target, double least, double most,
                           std::string help) {
  return of_kind(Option::Kind::kNumber,
                 add(std::move(name), target, number_syntax(least, most), std::move(help)))
      .show_default();
}

Option& OptionList::number(std::string name, std::optional<double>& target, double least,
                           double most, std::string help) {
  return of_kind(Option::Kind::kNumber,
                 add(std::move(name), target, number_syntax(least, most), std::move(help)));
}

Option& OptionList::text(std::string name, std::string value_name, std::string& target,
                         std::string help) {
  return add(std::move(name), target,
             Syntax<std::string>{std::move(value_name), as_it_is, as_it_is}, std::move(help));
}

Option& OptionList::input(std::string name, Path& target, std::string help) {
  return of_kind(Option::Kind::kInput,
                 add(std::move(name), target, path_syntax("FILE"), std::move(help)));
}

Option& OptionList::palette(std::string name, Path& target, std::string help) {
  return of_kind(Option::Kind::kPalette,
                 add(std::move(name), target, path_syntax("FILE|NAME"), std::move(help)));
}

Option& OptionList::output(std::string value_name, Path& target, std::string help) {
  Option& option = add("output", target, path_syntax(std::move(value_name)), std::move(help));
  option.letter = 'o';
  option.is_required = true;
  return of_kind(Option::Kind::kOutput, option);
}

Option& OptionList::inputs(std::string name, std::vector<Path>& target, std::string help) {
  Option& option = add_each(std::move(name), target, path_syntax("INPUT"), std::move(help));
  option.is_positional = option.name == "input";
  return of_kind(Option::Kind::kInput, option);
}

Option& OptionList::choice(std::string name, std::string& target, std::vector<std::string> choices,
                           std::string help) {
  const auto parse = [choices](std::string_view text) {
    return choices[parse_choice(text, choices)];
  };
  Option& option =
      add(std::move(name), target, Syntax<std::string>{"NAME", parse, as_it_is}, std::move(help));
  option.choices = std::move(choices);
  return option.show_default();
}

void OptionList::define_ranges() {
  const Syntax<NamedRange> syntax{
      "NAME=RANGES",
      [known = ranges_](std::string_view text) { return parse_named_range(text, *known); },
      [](const NamedRange& range) { return range.name + '=' + range.entries.to_string(); }};
  add_each("range", *ranges_, syntax, "A name to use wherever RANGES stands, as glow=224-254")
      .is_definition = true;
}

std::vector<std::string> OptionList::changed_arguments() const {
  std::vector<std::string> words;
  for (const Option& option : *this) {
    if (option.get() != option.initial) append(words, option.arguments());
  }
  return words;
}

void OptionList::idle_if(std::string names, std::string circumstance,
                         std::function<bool()> is_idle) {
  idle_rules_.push_back({std::move(names), std::move(circumstance), std::move(is_idle)});
}

std::string OptionList::names() const {
  std::string text;
  for (const Option& option : *this) text += option.name + ' ';
  return text;
}

std::string OptionList::why_idle(const Option& option) const {
  // A job adds its own rules after those of the option groups that it uses, and knows better.
  const auto rule =
      std::find_if(idle_rules_.rbegin(), idle_rules_.rend(), [&](const IdleRule& candidate) {
        return has_word(candidate.names, option.name) && candidate.holds();
      });
  return rule == idle_rules_.rend() ? "" : rule->circumstance;
}

WarningList OptionList::idle_warnings() const {
  WarningList warnings;
  for (const Option& option : *this) {
    if (option.source != Option::Source::kGiven || option.arguments().empty()) continue;
    if (const std::string why = why_idle(option); !why.empty())
      warnings.push_back(
          {Warning::Kind::kIdleOption, fmt::format("--{} does nothing {}", option.name, why)});
  }
  return warnings;
}

Option* OptionList::find(std::string_view name) const {
  const auto found = std::ranges::find(*options_, name, &Option::name);
  return found == end() ? nullptr : &*found;
}

}  // namespace palkiln
