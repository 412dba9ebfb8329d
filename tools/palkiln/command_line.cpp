// The one file that knows CLI11. It parses the arguments, and each Option checks its own value.
#include "command_line.h"

#include <algorithm>
#include <cstdio>

#include <CLI/CLI.hpp>

#include "help.h"
#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/simd.h"
#include "palkiln/base/text.h"
#include "palkiln/palkiln.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/terminal.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

// Adds the commands below `family` that have the option `name`.
void find_homes(const Command& family, const std::string& prefix, std::string_view name,
                std::vector<std::string>& homes) {
  for (const Command& command : family.subcommands) {
    const OptionList options = command.bind().options;
    if (const Option* option = options.find(name); option != nullptr && !option->is_positional)
      homes.push_back(prefix + command.name);
    find_homes(command, prefix + command.name + " ", name, homes);
  }
}

class Parser {
 public:
  Parser(const Command& program, OptionList general)
      : program_(program), general_(std::move(general)) {}

  // The command that `words` name, with its options set. Nothing after `--help` or `--version`.
  std::optional<Action> parse(std::vector<std::string> words) {
    if (!words.empty() && words[0] == "help") words[0] = "--help";
    CLI::App app;
    app.allow_windows_style_options(false);  // On Windows, "/art/a.png" would be an option.
    app.allow_extras();
    offer(app, program_);
    try {
      std::ranges::reverse(words);  // CLI11 takes them from the back.
      app.parse(words);
    } catch (const CLI::CallForVersion&) {
      print_text(stdout, fmt::format("{} {}\n", program_.name, version()));
      return std::nullopt;
    } catch (const CLI::CallForHelp&) {
      print_text(stdout, help());
      return std::nullopt;
    } catch (const CLI::RequiredError& error) {
      reject_leftovers(app);  // A mistyped flag is the likelier cause.
      throw UsageError("{}; see --help", error.what());
    } catch (const CLI::ArgumentMismatch& error) {
      throw UsageError("a value is missing or misplaced: {}; see --help", error.what());
    } catch (const CLI::ParseError& error) {
      throw UsageError("{}; see --help", error.what());
    }
    reject_leftovers(app);
    if (!action_.run) {
      print_text(stderr, help());
      throw UsageError("{} needs one of the commands above", path_);
    }
    Settings settings;
    for (const auto& [option, bound] : bindings_) {
      if (bound->count() == 0) continue;
      std::vector<std::string> values = bound->results();
      if (!option->repeats) values = {option->kind == Option::Kind::kFlag ? "true" : values.back()};
      settings.push_back(
          {option->name, values, option->is_positional ? option->value_name : "--" + option->name});
    }
    general_.apply(settings);
    Settings all = action_.inherit(settings);
    append(all, settings);
    action_.options.apply(all);
    return action_;
  }

 private:
  // A command gets its options and subcommands once CLI11 has met its name.
  void offer(CLI::App& app, const Command& command) {
    app.require_subcommand(0, 1);
    app.preparse_callback([this, &app, &command](std::size_t /*words_left*/) {
      command_ = &command;
      path_ += (path_.empty() ? "" : " ") + command.name;
      action_ = command.bind();
      app.set_version_flag("--version", "");
      for (const OptionList* list : {&general_, &action_.options}) {
        for (const Option& option : *list) bindings_.emplace_back(&option, bind(app, option));
      }
      for (const Command& subcommand : command.subcommands)
        offer(*app.add_subcommand(subcommand.name), subcommand);
    });
  }

  CLI::Option* bind(CLI::App& app, const Option& option) const {
    std::string names = option.is_positional ? option.name : "--" + option.name;
    if (option.letter != 0) names += fmt::format(",-{}", option.letter);
    if (option.kind == Option::Kind::kFlag) return app.add_flag(names)->disable_flag_override();
    CLI::Option* bound = app.add_option(names)->take_all()->required(option.is_required);
    bound->type_name(option.choices.empty() ? option.value_name : join_choices(option.choices));
    // `--walls a.png b.png` takes both, unless the second could be the command's own argument.
    if (option.repeats &&
        (option.is_positional || std::ranges::none_of(action_.options, &Option::is_positional)))
      bound->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
    if (option.is_positional) return bound;
    // Or the -o of `-p -o out` would be taken for a palette.
    return bound->check([&app](const std::string& value) -> std::string {
      return value.starts_with('-') && app.get_option_no_throw(value) != nullptr
                 ? "it needs a value, and is followed by " + value
                 : "";
    });
  }

  void reject_leftovers(const CLI::App& app) const {
    for (const std::string& word : app.remaining(true)) {
      if (word == "--") continue;
      std::vector<std::string> names;
      if (!word.starts_with('-')) {
        for (const Command& command : command_->subcommands) names.push_back(command.name);
        if (names.empty()) throw UsageError("did not expect \"{}\"; see --help", word);
        throw UsageError("{} has no command \"{}\"{}", path_, word,
                         suggestion_for(word, names, ""));
      }
      const std::string flag = word.substr(0, word.find('='));
      for (const auto& [option, bound] : bindings_) {
        if (bound->check_name(flag)) throw UsageError("{} goes after the command", flag);
        if (!option->is_positional) names.push_back("--" + option->name);
      }
      std::vector<std::string> homes;
      find_homes(program_, "", flag.substr(std::min(flag.find_first_not_of('-'), flag.size())),
                 homes);
      const std::string hint =
          homes.empty() ? suggestion_for(flag, names, "") : "; it goes with " + join_choices(homes);
      throw UsageError("there is no option {} here{}", flag, hint.empty() ? "; see --help" : hint);
    }
  }

  std::string help() const { return help_text(*command_, action_.options, path_, general_); }

  const Command& program_;
  OptionList general_;
  const Command* command_ = &program_;  // The last command that the arguments named.
  std::string path_;  // The words that name that command, as "palkiln palette fit".
  Action action_;
  std::vector<std::pair<const Option*, const CLI::Option*>> bindings_;
};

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
    const std::optional<Action> action = Parser(program, console.options()).parse(words);
    return action ? action->run(console) : kDone;
  } catch (const UsageError& error) {
    return console.fail(error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return console.fail("there is not enough memory", kFailed);
  } catch (const std::exception& error) {
    return console.fail(error.what(), kFailed);
  }
}

}  // namespace palkiln
