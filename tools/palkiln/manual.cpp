// palkiln-manual FOLDER writes the manual page and the shells' completions, from the real options.

#include "command.h"
#include "help.h"
#include "palkiln/core.h"
#include "palkiln/platform/shell.h"

namespace palkiln {
namespace {

// A command, with the words that lead to it.
struct Entry {
  std::string path;
  const Command* command;
  Action action;
};

void list_commands(const Command& command, const std::string& path, std::vector<Entry>& entries) {
  entries.push_back({path, &command, command.bind()});
  for (const Command& subcommand : command.subcommands)
    list_commands(subcommand, path + " " + subcommand.name, entries);
}

std::vector<const Option*> flags_of(const Action& action, const OptionList& general) {
  std::vector<const Option*> flags;
  for (const OptionList* list : {&action.options, &general}) {
    for (const Option& option : *list) {
      if (!option.is_positional) flags.push_back(&option);
    }
  }
  return flags;
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text)
    escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped;
}

std::string manual_page(std::span<const Entry> entries, const OptionList& general) {
  const auto describe = [](const OptionList& options) {
    std::string text;
    for (const Option& option : options)
      text +=
          fmt::format(".TP\n.B {}\n{}.\n", roff(synopsis_of(option)), roff(description_of(option)));
    return text;
  };
  std::string text = fmt::format(
      ".TH PALKILN 1 \"\" \"palkiln {}\"\n.SH NAME\npalkiln \\- {}\n.SH SYNOPSIS\n{}\n.SH "
      "OPTIONS\n{}.SH COMMANDS\n",
      version(), roff(entries[0].command->summary),
      roff(usage_of(*entries[0].command, {}, "palkiln")), describe(general));
  for (const auto& [path, command, action] : entries) {
    if (!action.run) continue;
    text += fmt::format(".SS {}\n{}.\n.PP\n.nf\n", roff(usage_of(*command, action.options, path)),
                        roff(command->summary));
    for (const std::string& example : command->examples) text += roff(example) + '\n';
    text += ".fi\n" + describe(action.options);
  }
  return text + ".SH EXIT STATUS\n0 for done, 1 for bad input or failed work, 2 for bad usage.\n";
}

// The body of a function for bash and zsh. From $typed, $last and $current it sets $choices.
std::string choose_words(std::span<const Entry> entries, const OptionList& general) {
  std::string text = "  case \"$typed \" in\n";
  for (auto entry = entries.rbegin(); entry != entries.rend();
       ++entry) {  // The longest path first.
    std::vector<std::string> names = {"--help"};
    text += fmt::format("    \"palkiln{} \"*)\n      case $last in\n",
                        entry->path.substr(entries[0].path.size()));
    for (const Option* option : flags_of(entry->action, general)) {
      names.push_back("--" + option->name);
      if (!option->choices.empty())
        text += fmt::format("        --{}) choices='{}' ;;\n", option->name,
                            join(option->choices, " "));
    }
    for (const Command& subcommand : entry->command->subcommands) names.push_back(subcommand.name);
    text += fmt::format("        *) {}choices='{}' ;;\n      esac ;;\n",
                        entry->action.run ? "[[ $current == -* ]] && " : "", join(names, " "));
  }
  return text + "  esac\n";
}

std::string fish_completion(std::span<const Entry> entries, const OptionList& general) {
  std::string text =
      "function __palkiln_in\n  set -l typed (commandline -opc)\n  string match -q -- $argv[1] "
      "\"palkiln $typed[2..] \"\nend\n";
  for (const auto& [path, command, action] : entries) {
    for (const Command& subcommand : command->subcommands) {
      text += fmt::format("complete -c palkiln -f -n '__palkiln_in \"{}{}\"' -a {} -d {}\n", path,
                          path == entries[0].path ? "  " : " ", subcommand.name,
                          shell_word(subcommand.summary, Shell::kPosix));
    }
    for (const Option* option :
         action.run ? flags_of(action, general) : std::vector<const Option*>()) {
      const std::string value =
          !option->choices.empty()
              ? " -x -a " + shell_word(join(option->choices, " "), Shell::kPosix)
          : option->kind == Option::Kind::kFlag ? ""
                                                : " -r";
      text += fmt::format("complete -c palkiln -n '__palkiln_in \"{} *\"' -l {}{} -d {}\n", path,
                          option->name, value, shell_word(option->help, Shell::kPosix));
    }
  }
  return text;
}

void write_all(const Path& folder) {
  Console console;
  const OptionList general = console.options();
  const Command program = program_command();
  std::vector<Entry> entries;
  list_commands(program, program.name, entries);
  const auto write = [&](const char* name, const std::string& text) {
    write_file_atomically(folder / name, as_bytes(text));
  };
  const std::string choose = choose_words(entries, general);
  write("palkiln.1", manual_page(entries, general));
  write("palkiln",
        "_palkiln() {\n  local typed=\"palkiln ${COMP_WORDS[*]:1:COMP_CWORD-1}\" last=$3 "
        "current=$2 choices=\n" +
            choose +
            "  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$current\")\n}\ncomplete -o "
            "default -F _palkiln palkiln\n");
  write("_palkiln",
        "#compdef palkiln\n  local typed=\"palkiln ${words[2,CURRENT-1]}\" "
        "last=${words[CURRENT-1]} current=${words[CURRENT]} choices=\n" +
            choose + "  if [[ -n $choices ]]; then compadd -- ${=choices}; else _files; fi\n");
  write("palkiln.fish", fish_completion(entries, general));
}

}  // namespace
}  // namespace palkiln

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  palkiln::write_all(argv[1]);
}
