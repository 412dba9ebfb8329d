#include "palkiln/options/options.h"

#include <algorithm>

#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/process.h"

namespace palkiln {
namespace {

Option& of_kind(Option::Kind kind, Option& option) {
  option.kind = kind;
  return option;
}

}  // namespace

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
  option.group = shared_->group;
  option.initial = option.get();
  return shared_->options.emplace_back(std::move(option));
}

Option& OptionList::flag(std::string name, bool& field, std::string help) {
  const Syntax<bool> syntax{"", [](std::string_view text) { return text == "true"; },
                            [](bool value) { return value ? "true" : "false"; }};
  return of_kind(Option::Kind::kFlag, add(std::move(name), field, syntax, std::move(help)));
}

Option& OptionList::integer(std::string name, int& field, int least, int most, std::string help) {
  return of_kind(Option::Kind::kInteger,
                 add(std::move(name), field, integer_syntax(least, most), std::move(help)))
      .show_default();
}

Option& OptionList::integer(std::string name, std::optional<int>& field, int least, int most,
                            std::string help) {
  return of_kind(Option::Kind::kInteger,
                 add(std::move(name), field, integer_syntax(least, most), std::move(help)));
}

Option& OptionList::number(std::string name, double& field, double least, double most,
                           std::string help) {
  return of_kind(Option::Kind::kNumber,
                 add(std::move(name), field, number_syntax(least, most), std::move(help)))
      .show_default();
}

Option& OptionList::number(std::string name, std::optional<double>& field, double least,
                           double most, std::string help) {
  return of_kind(Option::Kind::kNumber,
                 add(std::move(name), field, number_syntax(least, most), std::move(help)));
}

Option& OptionList::text(std::string name, std::string value_name, std::string& field,
                         std::string help) {
  return add(std::move(name), field, text_syntax(std::move(value_name)), std::move(help));
}

Option& OptionList::input(std::string name, Path& field, std::string help) {
  return of_kind(Option::Kind::kInput,
                 add(std::move(name), field, path_syntax("FILE"), std::move(help)));
}

Option& OptionList::palette(std::string name, Path& field, std::string help) {
  return of_kind(Option::Kind::kPalette,
                 add(std::move(name), field, path_syntax("FILE|NAME"), std::move(help)));
}

Option& OptionList::output(std::string value_name, Path& field, std::string help) {
  Option& option = add("output", field, path_syntax(std::move(value_name)), std::move(help));
  option.letter = 'o';
  option.is_required = option.is_common = true;
  return of_kind(Option::Kind::kOutput, option);
}

Option& OptionList::inputs(std::vector<Path>& field, std::string help) {
  Option& option = inputs("input", field, std::move(help));
  option.is_positional = true;
  return option;
}

Option& OptionList::inputs(std::string name, std::vector<Path>& field, std::string help) {
  return of_kind(Option::Kind::kInput,
                 add_each(std::move(name), field, path_syntax("INPUT"), std::move(help)));
}

Option& OptionList::choice(std::string name, std::string& field, std::vector<std::string> choices,
                           std::string help) {
  const auto parse = [choices](std::string_view text) {
    return choices[parse_choice(text, choices)];
  };
  Option& option = add(std::move(name), field, Syntax<std::string>{"NAME", parse, std::identity()},
                       std::move(help));
  option.choices = std::move(choices);
  return option.show_default();
}

void OptionList::define_ranges() {
  const Syntax<NamedRange> syntax{
      "NAME=RANGES",
      [known = names()](std::string_view text) { return parse_named_range(text, *known); },
      [](const NamedRange& range) { return range.name + '=' + range.entries.to_string(); }};
  Option& option = add_each("range", shared_->names->defined, syntax,
                            "A name to use wherever RANGES stands, as glow=224-254");
  option.is_definition = option.holds_ranges = true;
  option.is_in_fingerprint = false;
}

void OptionList::collect(const void* first, const void* last, std::vector<Option*>& found) const {
  for (Option& option : *this) {
    if (!std::less()(option.field, first) && std::less()(option.field, last))
      found.push_back(&option);
  }
}

Option* OptionList::find(std::string_view name) const {
  const auto found = std::ranges::find(shared_->options, name, &Option::name);
  return found == end() ? nullptr : &*found;
}

void OptionList::apply(const Settings& settings) const {
  const auto take = [&](Option& option, const Setting& setting) {
    for (const std::string& value : setting.values) {
      try {
        option.set(value);
      } catch (const Error& error) {
        // Looking up a ramp's name reads the palette. If that file is broken, the error should not
        // blame this setting.
        if (option.holds_ranges && !failure_of(error).file.empty()) throw;
        if (shared_->names->is_provisional && dynamic_cast<const UnknownName*>(&error) != nullptr)
          continue;
        in_context(setting.where, [] { throw; });
      }
    }
    option.is_set = true;
    option.is_given = !setting.is_inherited;
    if (setting.is_inherited) option.inherited_values = option.get().size();
  };
  const auto take_each = [&](bool holds_ranges, bool is_definition) {
    for (const Setting& setting : settings) {
      const auto later = std::span(settings).subspan(&setting - settings.data() + 1);
      Option* option = find(setting.name);
      if (option != nullptr && option->holds_ranges == holds_ranges &&
          option->is_definition == is_definition &&
          (is_definition || option->accumulates ||
           std::ranges::count(later, setting.name, &Setting::name) == 0))
        take(*option, setting);
    }
  };
  take_each(false, false);
  for (Option& option : *this) {
    if (option.is_set || option.environment == nullptr) continue;
    if (const auto value = environment_variable(option.environment))
      take(option, {option.name, {*value}, option.environment, true});
  }
  take_each(true, true);
  take_each(true, false);
}

void OptionList::apply_provisionally(const Settings& settings) const {
  shared_->names->is_provisional = true;
  apply(settings);
}

Settings OptionList::settings() const {
  Settings result;
  for (const Option& option : *this) {
    if (option.is_set)
      result.push_back({option.name, option.get(), "--" + option.name, !option.is_given});
  }
  return result;
}

std::string OptionList::fingerprint(const Path& folder) const {
  std::string text;
  for (const Option& option : *this) {
    if (!option.is_in_fingerprint) continue;
    for (std::string value : option.get()) {
      const bool is_built_in = option.kind == Option::Kind::kPalette && !file_status(value);
      if (option.is_path() && !is_built_in) value = path_from(folder, value).generic_string();
      text += fmt::format("{} {} {}\n", option.name, value.size(), value);
    }
  }
  return content_hash(as_bytes(text));
}

Message OptionList::why_idle(const Option& option) const {
  for (const IdleRule& rule : shared_->idle_rules) {
    if (std::ranges::count(rule.options, &option) != 0 && rule.holds()) return rule.circumstance;
  }
  return {};
}

Warnings OptionList::idle_warnings() const {
  Warnings warnings;
  for (const Option& option : *this) {
    if (!option.is_given || option.arguments().empty()) continue;
    if (const Message why = why_idle(option); !why.empty())
      warnings.push_back({Warning::Kind::kIdleOption,
                          Message::format("{} does nothing {}", Flag("--" + option.name), why)});
  }
  return warnings;
}

}  // namespace palkiln
