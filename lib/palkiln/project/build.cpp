#include "palkiln/project/build.h"

#include <unordered_set>

#include "palkiln/base/parallel.h"
#include "palkiln/platform/child_process.h"
#include "palkiln/project/planner.h"
#include "palkiln/project/step_updater.h"

namespace palkiln {
namespace {

// One pass over a project's tables.
class Builder {
 public:
  Builder(const Project& project, const BuildOptions& options, BuildLog& log)
      : project_(project),
        options_(options),
        log_(log),
        planner_(project, {.answers = options.answers,
                           .is_dry = options.check,
                           .on_activity = options.on_activity}) {}

  /// Returns true if another pass must follow, because this pass has rewritten settings or removed
  /// a file that a step read.
  bool run() {
    std::vector<StaleSetting> stale;
    bool has_removed_an_input = false;
    note_table_outputs(cache().find(cache().name_of(project_.file)).value_or(BuildCache::Record{}));
    try {
      stale = planner_.plan(std::bind_front(&Builder::update, this));
      if (!log_.has_failures() && stale.empty()) {
        palettes().check_answers_were_used();
        has_removed_an_input = remove_left_overs();
      }
    } catch (const Error& error) {
      log_.note_failed_table(failure_of(error));
    }
    log_.note_palette_edits(palettes().describe_new_edits());
    if (!stale.empty() && options_.answers.renumbers && renumber(stale)) return true;
    for (const StaleSetting& one : stale) {
      if (!options_.answers.renumbers || one.text.empty()) log_.note_failed_table(one.complaint);
    }
    const bool is_refused = log_.has_failures() && palettes().has_asked();
    if (is_refused) log_.gather_alike_errors();
    if (!options_.check) save(is_refused);
    return has_removed_an_input && !options_.check && !log_.has_failures();
  }

 private:
  BuildCache& cache() { return planner_.cache(); }
  Ledger& ledger() { return planner_.ledger(); }
  PaletteTracker& palettes() { return planner_.palettes(); }

  void update(std::size_t position, PlannedTable planned) {
    const ProjectTable& table = project_.tables[position];
    for (const Warning& warning : planned.warnings) log_.warn(warning);
    for (const Failure& error : planned.errors) log_.note_failed_table(error);
    for (const Plan& plan : planned.plans) {
      if (plan.palette) log_.note_palette(plan.palette->describe());
      const StepUpdater updater({options_, cache(), ledger(), palettes().lock().epoch()},
                                {position, table.line}, plan, planned.started);
      std::vector<BuildEvent> events(plan.size);
      std::mutex mutex;
      std::size_t done = 0;
      parallel_for(plan.size, [&](std::size_t i) {
        const Step step = plan.step(i);
        const bool can_run = step.program.empty() || can_start_programs();
        events[i] = can_run ? updater.update(step) : reuse_earlier_frames(step, position, updater);
        const std::scoped_lock lock(mutex);
        steps_.insert(cache().name_of(step.output));
        if (options_.on_progress) options_.on_progress(++done, plan.size);
      });
      for (BuildEvent& event : events) {
        name_settings(event.warnings, table);
        name_settings(event.errors, table);
        log_.note(std::move(event));
      }
    }
  }

  // In a browser, the frames that Blender has rendered stand in for new ones.
  BuildEvent reuse_earlier_frames(const Step& step, std::size_t table, const StepUpdater& updater) {
    const std::string folder = step.output.parent_path().generic_string();
    constexpr std::string_view kLack = "rendering it needs Blender, which a browser cannot start";
    if (!planner_.keep_earlier_outputs(step, table)) {
      return {
          .kind = BuildEvent::Kind::kFailed,
          .errors = {{fmt::format("{}; render its frames into {} with the add-on", kLack, folder),
                      step.source()}}};
    }
    if (updater.is_fresh(step)) return {};
    return {
        .warnings = {{Warning::Kind::kLeftOut,
                      fmt::format("{}, so the frames in {} are used as they are", kLack, folder),
                      step.source()}}};
  }

  // Removes the files that earlier builds wrote and the project no longer makes. Returns true if
  // any of them was an input of a step.
  bool remove_left_overs() {
    bool was_read = false;
    for (const std::string& path : ledger().records().paths()) {
      if (ledger().owner_of(path)) continue;
      try {
        if (planner_.is_left_over(path)) {
          remove(path);
          was_read = was_read || ledger().is_input(path);
        }
        ledger().records().forget(path);
      } catch (const Error& error) {
        log_.note({.kind = BuildEvent::Kind::kFailed, .errors = {failure_of(error)}});
      }
    }
    note_table_outputs({});
    steps_.insert({cache().name_of(project_.file), cache().name_of(palettes().lock().file())});
    cache().keep_only(steps_);
    return was_read;
  }

  // Adds the tables' output paths to `known`, and caches that record under the project file's name.
  // A later build can then tell where a table that has been deleted wrote its files.
  void note_table_outputs(BuildCache::Record known) {
    for (const ProjectTable& table : project_.tables) {
      for (const Path& output : table.outputs) {
        const BuildCache::Hashes::value_type row = {cache().name_of(output), ""};
        if (std::ranges::count(known.outputs, row) == 0) known.outputs.push_back(row);
      }
    }
    cache().store(cache().name_of(project_.file), known);
  }

  void remove(const std::string& path) {
    const std::string name = planner_.path_for_user(path).generic_string();
    if (!options_.check) {
      in_context(name, [&] { remove_file(path); });
      Path folder = Path(path).parent_path();
      while (!planner_.is_named(folder.generic_string()) && remove_empty_folder(folder))
        folder = folder.parent_path();
    }
    const BuildCache::Hashes inputs =
        cache().find(cache().name_of(name)).value_or(BuildCache::Record{}).inputs;
    const bool has_lost_source = !inputs.empty() && !file_status(cache().path_of(inputs[0].first));
    log_.note({BuildEvent::Kind::kRemoved, name,
               has_lost_source ? inputs[0].first + " is gone" : "the project no longer makes it"});
  }

  bool renumber(std::span<const StaleSetting> stale) {
    const std::vector<OutputFile> files = palettes().renumbered_files(stale);
    if (files.empty()) return false;
    Ledger::revise(files, project_.file);
    for (const auto& [setting, text, complaint] : stale)
      log_.say(fmt::format("{}: line {}: {} is now {}", complaint.file, setting.value.line,
                           setting.value.key, text));
    save(true);
    return true;
  }

  // Saves the lock, the ledger and the cache. A build that has asked the user a question
  // `leaves_lock` unsaved, so that the next build asks again.
  void save(bool leaves_lock) {
    try {
      if (!leaves_lock) palettes().complete_lock(!log_.has_failures()).save();
      if (!leaves_lock && !palettes().describe_assumptions().empty())
        log_.say(palettes().describe_assumptions());
    } catch (const Error& error) {
      log_.note_failed_table(failure_of(error));
      leaves_lock = true;
    }
    try {
      if (leaves_lock) palettes().lock().note_not_saved();
      ledger().close();
      cache().save();
    } catch (const Error& error) {
      log_.warn({Warning::Kind::kSystem, error.what()});
    }
  }

  const Project& project_;
  const BuildOptions& options_;
  BuildLog& log_;
  ProjectPlanner planner_;
  std::unordered_set<std::string> steps_;  // The cache's names for the steps of this pass.
};

}  // namespace

BuildOutcome build(const Project& project, const BuildOptions& options) {
  // An editor may empty the project file for a moment as it saves, so a project without tables
  // removes no outputs.
  if (project.tables.empty()) {
    BuildLog log(options);
    log.warn({Warning::Kind::kAdvice, "it lists nothing to make; add a table such as [[convert]]",
              project.file.generic_string()});
    return log.finish();
  }

  FileLock lock;
  std::string trouble;
  try {
    const Path path = state_folder(project.file.parent_path()) / "lock";
    if (!options.check) in_context(path.generic_string(), [&] { lock = lock_file(path); });
  } catch (const Error& error) {
    trouble = error.what();  // Build anyway: the outputs' folders may still be writable.
  }
  BuildLog log(options);
  for (const Warning& warning : project.warnings) log.warn(warning);
  // Another pass follows if settings were rewritten, or if a step read a file that was then
  // removed.
  for (std::optional<Project> again; Builder(again ? *again : project, options, log).run();) {
    log.begin_pass();
    if (options.answers.renumbers) again = load_project(project.file);
  }
  BuildOutcome outcome = log.finish();
  if (!trouble.empty()) outcome.warnings.push_back({Warning::Kind::kSystem, trouble});
  return outcome;
}

}  // namespace palkiln
