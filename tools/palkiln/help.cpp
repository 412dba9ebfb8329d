#include "help.h"

#include "palkiln/base/text.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

constexpr std::size_t kWidth = 100;

bool is_common(const Option& option) {
  return option.is_positional || option.is_required || option.is_common;
}

// A term, and its description wrapped in a second column.
std::string entry(const std::string& term, const std::string& description, std::size_t indent) {
  std::string text;
  std::string line = "  " + term + " ";
  for (const std::string_view word : split(description, " ")) {
    const bool term_is_too_long =
        text.empty() && word.data() == description.data() && line.size() > indent;
    if (term_is_too_long || line.size() + 1 + word.size() > kWidth)
      text += std::exchange(line, {}) + '\n';
    line = fmt::format("{:<{}} {}", line, indent, word);
  }
  return text + line + '\n';
}

}  // namespace

std::string synopsis_of(const Option& option) {
  std::string value =
      option.value_name + (option.repeats && option.value_name == "INPUT" ? "..." : "");
  if (option.is_positional) return value;
  return fmt::format("{}--{}{}{}", option.letter != 0 ? fmt::format("-{}, ", option.letter) : "",
                     option.name, value.empty() ? "" : " ", value);
}

std::string description_of(const Option& option) {
  std::string text = option.help;
  if (!option.choices.empty()) text += ": " + join_choices(option.choices);
  if (option.repeats && option.value_name != "INPUT") text += "; may be repeated";
  if (!option.default_value.empty()) text += fmt::format(" (default {})", option.default_value);
  if (option.environment != nullptr) text += fmt::format(" (default ${})", option.environment);
  return text;
}

std::string usage_of(const Command& command, const OptionList& options, const std::string& path) {
  std::string usage = command.subcommands.empty() ? path : path + " COMMAND";
  for (const Option& option : options) {
    if (option.is_positional) {
      usage += option.is_required ? " " + synopsis_of(option) : " [" + synopsis_of(option) + "]";
    } else if (option.is_required) {
      usage += option.letter != 0 ? fmt::format(" -{} {}", option.letter, option.value_name)
                                  : " " + synopsis_of(option);
    }
  }
  return usage + " [OPTIONS]";
}

std::string help_text(const Command& command, const OptionList& options, const std::string& path,
                      const OptionList& general) {
  constexpr std::size_t kOptionIndent = 30;
  constexpr std::size_t kCommandIndent = 12;
  std::string text =
      fmt::format("{}.\n\nUsage: {}\n", command.summary, usage_of(command, options, path));
  text += "\nExamples:\n  " + join(command.examples, "\n  ") + '\n';
  if (!command.subcommands.empty()) text += "\nCommands, each with its own --help:\n";
  for (const Command& subcommand : command.subcommands)
    text += entry(subcommand.name, subcommand.summary, kCommandIndent);

  std::string group;
  const auto add = [&](const Option& option, const std::string& heading) {
    if (std::exchange(group, heading) != heading) text += "\n" + group + ":\n";
    text += entry(synopsis_of(option), description_of(option), kOptionIndent);
  };
  for (const Option& option : options) {
    if (is_common(option)) add(option, "Most used");
  }
  for (const OptionList* list : {&options, &general}) {
    for (const Option& option : *list) {
      if (!is_common(option)) add(option, option.group);
    }
  }
  return text + entry("-h, --help", "Print this", kOptionIndent) +
         entry("--version", "Print the version", kOptionIndent);
}

}  // namespace palkiln
