// The one file that knows CLI11. It only splits the arguments; each Option checks its own value.
#include "command_line.h"

#include <algorithm>
#include <cstdio>

#include <CLI/CLI.hpp>

#include "help.h"
#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/base/simd.h"
#include "palkiln/base/text.h"
#include "palkiln/base/version.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/terminal.h"

namespace palkiln {
namespace {

using Binding = std::pair<Option*, CLI::Option*>;

// `--walls a.png b.png` takes both, unless the second could be a command's INPUT.
CLI::Option* bind(CLI::App& app, const Option& option, bool has_positionals) {
  std::string names = option.is_positional ? option.name : "--" + option.name;
  if (option.letter != 0) names += fmt::format(",-{}", option.letter);
  if (option.kind == Option::Kind::kFlag) return app.add_flag(names)->disable_flag_override();
  CLI::Option* bound = app.add_option(names)->type_name(option.value_name);
  if (!option.repeats) return bound->take_last();
  if (has_positionals && !option.is_positional) return bound->take_all();
  return bound->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args()->take_all();
}

void set_values(Option& option, const std::vector<std::string>& values) {
  const std::string place = option.is_positional ? option.value_name : "--" + option.name;
  if (values.empty()) option.inherit_from_environment();
  if (values.empty() && option.is_required) {
    throw UsageError("{} is missing: {}{}; see --help", place, to_lower(option.help.substr(0, 1)),
                     option.help.substr(1));
  }
  for (const std::string& value : values) in_context(place, [&] { option.set(value); });
}

bool is_spelled(const Option& option, std::string_view word) {
  return !option.is_positional &&
         (word == "--" + option.name || word == std::string{'-', option.letter});
}

// CLI11 would take the -o of `-p -o out` for a palette, and then complain of "out".
void check_values_follow(std::span<const std::string> words, const std::vector<Binding>& bindings) {
  const auto option_of = [&](const std::string& word) -> const Option* {
    for (const auto& [option, bound] : bindings) {
      if (is_spelled(*option, word)) return option;
    }
    return nullptr;
  };
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const Option* option = option_of(words[i]);
    if (option == nullptr || option->kind == Option::Kind::kFlag) continue;
    if (i + 1 == words.size() || option_of(words[i + 1]) != nullptr)
      throw UsageError(
          "{} needs a value: {}", words[i],
          option->choices.empty() ? option->value_name : join_choices(option->choices));
  }
}

// Adds the commands below `family` that have `flag`.
void find_homes(const Command& family, const std::string& prefix, std::string_view flag,
                std::vector<std::string>& homes) {
  for (const Command& command : family.subcommands) {
    const auto is_it = [&](const Option& option) { return is_spelled(option, flag); };
    if (std::ranges::any_of(command.options, is_it)) homes.push_back(prefix + command.name);
    find_homes(command, prefix + command.name + " ", flag, homes);
  }
}

[[noreturn]] void reject(const std::string& word, const std::vector<Binding>& bindings,
                         const Command& program) {
  if (!word.starts_with('-')) throw UsageError("did not expect \"{}\"; see --help", word);
  std::vector<std::string> names;
  for (const auto& [option, bound] : bindings) {
    if (!option->is_positional) names.push_back("--" + option->name);
  }
  const std::string flag = word.substr(0, word.find('='));
  std::vector<std::string> homes;
  find_homes(program, "", flag, homes);
  if (!homes.empty())
    throw UsageError("there is no option {} here; it goes with {}", flag, join_choices(homes));
  throw UsageError("there is no option {} here; the nearest is {}", flag,
                   nearest_word(flag, names));
}

// Follows the subcommands' names, and takes them out of `words`.
const Command& find_command(const Command& family, std::vector<std::string>& words,
                            std::string& path) {
  auto word = words.begin();
  while (word != words.end() && word->starts_with('-')) {
    const bool takes_value = (*word == "-j" || *word == "--jobs") && word + 1 != words.end();
    word += takes_value ? 2 : 1;
  }
  if (family.subcommands.empty() || word == words.end()) return family;

  const auto found = std::ranges::find(family.subcommands, *word, &Command::name);
  if (found == family.subcommands.end()) {
    std::vector<std::string> names;
    for (const Command& command : family.subcommands) names.push_back(command.name);
    throw UsageError("{} has no command \"{}\"; the nearest is {}. Options go after the command",
                     path, *word, nearest_word(*word, names));
  }
  words.erase(word);
  path += " " + found->name;
  return find_command(*found, words, path);
}

// Returns null after answering `--help` or `--version`.
const Command* parse_command_line(const Command& program, const OptionList& general,
                                  std::vector<std::string> words) {
  if (!words.empty() && words[0] == "help") words[0] = "--help";
  std::string path = program.name;
  const Command& command = find_command(program, words, path);

  CLI::App app;
  app.allow_windows_style_options(false);  // There, "/art/a.png" would be an option.
  app.allow_extras()->set_version_flag("--version", std::string(version()));
  std::vector<Binding> bindings;
  const bool has_positionals = std::ranges::any_of(command.options, &Option::is_positional);
  for (const OptionList* list : {&general, &command.options}) {
    for (Option& option : *list) bindings.emplace_back(&option, bind(app, option, has_positionals));
  }
  check_values_follow(words, bindings);
  try {
    std::ranges::reverse(words);  // CLI11 takes them from the back.
    app.parse(words);
  } catch (const CLI::CallForVersion&) {
    print_text(stdout, fmt::format("{} {}\n", program.name, version()));
    return nullptr;
  } catch (const CLI::CallForHelp&) {
    print_text(stdout, help_text(command, path, general));
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}; see --help", error.what());
  }

  for (const std::string& word : app.remaining()) {
    if (word != "--") reject(word, bindings, program);
  }
  if (!command.run) {
    print_text(stderr, help_text(command, path, general));
    throw UsageError("{} needs one of the commands above", path);
  }
  std::stable_partition(bindings.begin(), bindings.end(),
                        [](const Binding& binding) { return binding.first->is_definition; });
  for (const auto& [option, bound] : bindings) {
    const bool is_set_flag = option->kind == Option::Kind::kFlag && bound->count() > 0;
    set_values(*option, is_set_flag ? std::vector<std::string>{"true"} : bound->results());
  }
  return &command;
}

}  // namespace

int run_program(const Command& program, int argc, char** argv) {
  // We run pictures in parallel ourselves, so OpenImageIO and its libraries need no threads.
  set_environment_default("OPENIMAGEIO_THREADS", "1");
  set_environment_default("OPENBLAS_NUM_THREADS", "1");
  Console console;
  const std::vector<std::string> words = program_arguments(argc, argv);
  // Even a mistake in an earlier argument is then answered in JSON.
  if (std::ranges::count(words, "--json") != 0) console.want_json();
  try {
    if (const auto name = environment_variable("PALKILN_SIMD"))
      in_context("PALKILN_SIMD", [&] { use_instruction_set(*name); });
    const Command* command = parse_command_line(program, console.options(), words);
    return command != nullptr ? command->run(console) : kDone;
  } catch (const UsageError& error) {
    return console.fail(error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return console.fail("there is not enough memory", kFailed);
  } catch (const std::exception& error) {
    return console.fail(error.what(), kFailed);
  }
}

}  // namespace palkiln
