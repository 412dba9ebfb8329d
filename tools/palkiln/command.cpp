#include "command.h"

#include "palkiln/project/build.h"
#include "palkiln/project/surroundings.h"
#include "palkiln/project/watch.h"
#include "studio_command.h"

namespace palkiln {
namespace {

Action bind_job_action(const JobKind& kind) {
  BoundJob job = kind.bind();
  const auto is_dry = std::make_shared<bool>();
  const auto output = std::ranges::find(job.options, 'o', &Option::letter);
  const Option* named = output == job.options.end() ? nullptr : &*output;
  job.options.begin_group("General");
  if (named != nullptr) job.options.flag("dry-run", *is_dry, "Do all the work, but write nothing");
  const auto project = std::make_shared<std::unique_ptr<Surroundings>>();
  const auto plan = [job, project](const PlanContext& context) {
    return job.plan(*project ? (*project)->lend(job, context) : context);
  };
  const auto run = [plan, named, is_dry](Console& console) {
    return console.run(plan, named != nullptr && named->is_set ? named->get()[0] : "", *is_dry);
  };
  const auto inherit = [&kind, project](const Settings& typed) {
    *project = Surroundings::find(kind, typed);
    return *project ? (*project)->settings() : Settings();
  };
  return {job.options, run, inherit};
}

struct BuildArguments {
  Path project = ".";
  bool watches = false;
  BuildOptions options;
};

int run_build(BuildArguments arguments, Console& console) {
  BuildOptions& options = arguments.options;
  if (options.check && (options.force || options.answers.renumbers || arguments.watches))
    throw UsageError(
        "--check makes nothing, so it goes with none of --force, --renumber and --watch");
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

Action bind_build() {
  const auto arguments = std::make_shared<BuildArguments>();
  OptionList list;
  list.input("project", arguments->project, "The project file, or its folder (default here)")
      .is_positional = true;
  list.flag("watch", arguments->watches, "Go on building whenever a file changes").is_common = true;
  list.flag("explain", arguments->options.explain, "Say why each thing ran");
  list.flag("check", arguments->options.check,
            "Write nothing, and exit with 1 if anything is stale");
  list.flag("force", arguments->options.force, "Make everything anew");
  list.begin_group("After a palette edit");
  Answers& answers = arguments->options.answers;
  list.flag("renumber", answers.renumbers,
            "Rewrite the names and indices that it has made stale, in the project and its recipes");
  list.flag("keep-indices", answers.keeps_indices, "Accept stale indices as they stand");
  list.add_each("map", answers.map, text_syntax("OLD:NEW"),
                "What became of a ramp or of entries, as moss:lichen, 16-31:64-79 or 40:none");
  list.add_each("made-for", answers.made_for, text_syntax("[FILE=]STATE"),
                "The state of the palette that a file was made for, if the build asks; or now");
  return {list, [arguments](Console& console) { return run_build(*arguments, console); }};
}

}  // namespace

Command program_command() {
  Command program{.name = "palkiln",
                  .summary = "Bakes true-colour art into what a 256-colour engine loads",
                  .examples = {"palkiln convert renders -p desert -o out/sprites",
                               "palkiln colormap -p desert -o out/colormap.bin",
                               "palkiln compare renders -p desert -o out/compare.png"}};
  for (const JobKind& kind : job_kinds()) {
    if (kind.use == JobKind::Use::kTableOnly) continue;
    const std::vector<std::string_view> words = split(kind.name, " ");
    Command& family = words.size() == 1 ? program : program.subcommands.back();
    Command& command = family.subcommands.emplace_back(
        Command{std::string(words.back()), std::string(kind.summary), kind.examples});
    if (kind.bind != nullptr) command.bind = [&kind] { return bind_job_action(kind); };
  }
  program.subcommands.push_back({"build",
                                 "Make what a project lists, as far as it is stale",
                                 {"palkiln build", "palkiln build assets/palkiln.toml --watch"},
                                 bind_build});
  program.subcommands.push_back(studio_command("studio", start_studio));
  return program;
}

}  // namespace palkiln
