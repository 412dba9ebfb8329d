#include <functional>
#include <memory>

#include "command.h"
#include "palkiln/project/build.h"

namespace palkiln {
namespace {

struct Arguments {
  Path project = ".";
  bool watches = false;
  BuildOptions options;
};

int run_build(Arguments arguments, Console& console) {
  BuildOptions& options = arguments.options;
  if (options.check && (options.force || arguments.watches))
    throw UsageError("--check makes nothing, so it goes with neither --force nor --watch");
  options.on_progress = std::bind_front(&Console::show_progress, &console);
  options.on_activity = std::bind_front(&Console::show_activity, &console);
  if (!arguments.watches) return console.report(build(load_project(arguments.project), options));
  watch(arguments.project, options, [&](Outcome outcome) {
    outcome.summary += "; watching";
    console.report(outcome);
    return true;
  });
  return kDone;
}

}  // namespace

Command build_command() {
  const auto arguments = std::make_shared<Arguments>();
  Command command{.name = "build",
                  .summary = "Make what a project lists, as far as it is stale",
                  .examples = {"palkiln build", "palkiln build assets/palkiln.toml --watch"},
                  .run = [arguments](Console& console) { return run_build(*arguments, console); }};
  OptionList& list = command.options;
  list.input("project", arguments->project, "The project file, or its folder (default here)")
      .is_positional = true;
  list.flag("watch", arguments->watches, "Go on building whenever a file changes");
  list.flag("explain", arguments->options.explain, "Say why each thing ran");
  list.flag("check", arguments->options.check,
            "Write nothing, and exit with 1 if anything is stale");
  list.flag("force", arguments->options.force, "Make everything anew");
  return command;
}

}  // namespace palkiln
