#include "palkiln/project/build.h"

#include <unordered_set>

#include "palkiln/base/parallel.h"
#include "palkiln/project/palette_tracker.h"
#include "palkiln/project/step_updater.h"
#include "palkiln/project/table_order.h"

namespace palkiln {
namespace {

// One pass over a project's tables.
class Builder {
 public:
  Builder(const Project& project, const BuildOptions& options, BuildLog& log)
      : project_(project),
        options_(options),
        log_(log),
        cache_(project.file),
        ledger_({.project_file = project.file, .is_dry = options.check}),
        palettes_(project, cache_, {options.map, std::bind_front(&Builder::is_output, this)}),
        outputs_(project.tables, ledger_.paths()),
        states_(project.tables.size()) {}

  enum class Next { kDone, kRepeat, kReload };

  Next run() {
    bool has_swept_an_input = false;
    try {
      // First the tables that wait for no other, so that their conflicts show before any write.
      for (table_ = 0; table_ < states_.size(); ++table_) {
        if (table().feeders.empty()) plan();
      }
      for (table_ = 0; table_ < states_.size() && stale_.empty(); ++table_) {
        if (!table().feeders.empty()) plan();
        for (Plan& plan : states_[table_].plans) update(std::exchange(plan, {}));
      }
      if (!log_.has_failures() && stale_.empty()) has_swept_an_input = sweep();
    } catch (const Conflict& conflict) {
      log_.note_failed_table({conflict.what(), where()});
    }
    for (const Warning& warning : palettes_.warnings()) log_.warn(warning);
    log_.note_palette_edits(palettes_.edits());
    if (renumber()) return Next::kReload;
    for (const StaleIndices& stale : stale_) log_.note_failed_table(stale.complaint);
    save();
    return has_swept_an_input && !options_.check && !log_.has_failures() ? Next::kRepeat
                                                                         : Next::kDone;
  }

 private:
  struct TableState {
    std::vector<Plan> plans;
    std::chrono::system_clock::time_point planned_at;
    bool has_failed = false;  // It could not be planned, so nobody knows what it would make.
  };

  const ProjectTable& table() const { return project_.tables[table_]; }
  Ledger::Owner owner() const { return {table_, table().line}; }
  std::string where() const {
    return fmt::format("{}: line {}", project_.file.generic_string(), table().line);
  }
  bool is_feeder(std::size_t other) const {
    return std::ranges::binary_search(table().feeders, other);
  }

  template <class Message>
  void name_settings(std::vector<Message>& messages) const {
    for (Message& message : messages)
      message.text = naming_settings(message.text, table().job.options);
  }

  // True if a build wrote the file at this real path, and nobody has changed it.
  bool is_as_written(const std::string& path) {
    return ledger_.records().names(path) &&
           ledger_.records().holds(path, cache_.hash_of(cache_.name_of(shown(path))));
  }

  bool is_output(const Path& path) {
    return ledger_.owner_of(ledger_.paths().of(path)).has_value();
  }

  Path shown(const std::string& path) {
    const Path folder = project_.file.parent_path();
    const Path relative = path_from(ledger_.paths().of(folder / "."), path);
    return *relative.begin() == ".." ? Path(path) : folder / relative;
  }

  // A search finds the user's files, and those that a feeder makes now in the folder searched.
  bool is_hidden(const Path& path) {
    for (const std::size_t writer : outputs_.at(path)) {
      if (writer != table_ && !table().job.reads_whole_folders) return true;
    }
    const std::string real = ledger_.paths().of(path);
    const std::optional<Ledger::Owner> maker = ledger_.owner_of(real);
    return maker ? !is_feeder(maker->position) : is_as_written(real);
  }

  PlanContext context() {
    const auto is_a_feeders_folder = [this](const Path& path) {
      return !path.has_extension() &&
             std::ranges::any_of(outputs_.around(path), std::bind_front(&Builder::is_feeder, this));
    };
    return {project_.file.parent_path(),
            {.is_hidden = std::bind_front(&Builder::is_hidden, this),
             .may_be_missing = is_a_feeders_folder},
            palettes_.hook_for(table().job, table().kind->name != "colormap"),
            options_.on_activity};
  }

  void plan() {
    TableState& state = states_[table_];
    state.has_failed =
        std::ranges::any_of(table().feeders, [&](std::size_t i) { return states_[i].has_failed; });
    if (state.has_failed) return;
    state.planned_at = std::chrono::system_clock::now();
    try {
      append(stale_, palettes_.find_stale(table(), options_.force && !options_.renumber));
      if (!stale_.empty()) return;
      state.plans =
          ledger_.enter(std::bind_front(plan_table, std::cref(table())), context(), owner());
    } catch (const Conflict&) {
      throw;
    } catch (const NoPictures& error) {
      log_.warn({Warning::Kind::kLeftOut, naming_settings(error.message(), table().job.options),
                 where()});
    } catch (const Error& error) {
      log_.note_failed_table({naming_settings(error.message(), table().job.options), where()});
      state.has_failed = true;
    }
    for (Plan& plan : state.plans) {
      name_settings(plan.warnings);
      log_.note_plan(plan, where());
    }
  }

  void update(const Plan& plan) {
    const StepUpdater updater({options_, cache_, ledger_, palettes_.epoch()}, owner(), plan,
                              states_[table_].planned_at);
    std::vector<BuildEvent> events(plan.size);
    std::mutex mutex;
    std::size_t done = 0;
    parallel_for(plan.size, [&](std::size_t i) {
      const Step step = plan.step(i);
      events[i] = updater.update(step);
      const std::scoped_lock lock(mutex);
      steps_.insert(cache_.name_of(step.output));
      if (options_.on_progress) options_.on_progress(++done, plan.size);
    });
    for (BuildEvent& event : events) {
      saw_all_ = saw_all_ && !(plan.palette && event.reason.empty());
      name_settings(event.warnings);
      name_settings(event.errors);
      log_.note(std::move(event));
    }
  }

  // Removes what earlier builds wrote and the project no longer makes, unless someone has changed
  // it. Returns true if a step has read any of that.
  bool sweep() {
    // A file that a table still names, after the table that made it was taken out, is the user's.
    std::unordered_set<std::string> kept = {ledger_.paths().of(project_.file.parent_path() / ".")};
    for (const ProjectTable& table : project_.tables) {
      for (const Path& source : table.sources) {
        const Path start = is_single_file(source) ? source : search_root(source);
        if (outputs_.around(start).empty()) kept.insert(ledger_.paths().of(start));
      }
    }
    bool was_read = false;
    for (const std::string& path : ledger_.records().paths()) {
      if (ledger_.owner_of(path)) continue;
      try {
        if (!kept.contains(path) && is_as_written(path)) {
          remove(path, kept);
          was_read = was_read || ledger_.is_input(path);
        }
        ledger_.records().forget(path);
      } catch (const Error& error) {
        log_.note({.kind = BuildEvent::Kind::kFailed, .errors = {failure_of(error)}});
      }
    }
    steps_.insert(cache_.name_of(palettes_.file()));
    cache_.keep_only(steps_);
    return was_read;
  }

  void remove(const std::string& path, const std::unordered_set<std::string>& kept) {
    const std::string name = shown(path).generic_string();
    if (!options_.check) {
      in_context(name, [&] { remove_file(path); });
      Path folder = Path(path).parent_path();
      while (!kept.contains(folder.generic_string()) && remove_empty_folder(folder))
        folder = folder.parent_path();
    }
    const BuildCache::Hashes inputs =
        cache_.find(cache_.name_of(name)).value_or(BuildCache::Record{}).inputs;
    const bool has_lost_source = !inputs.empty() && !file_status(cache_.path_of(inputs[0].first));
    log_.note({BuildEvent::Kind::kRemoved, name,
               has_lost_source ? inputs[0].first + " is gone" : "the project no longer makes it"});
  }

  // Returns true if it has rewritten a file, so that the project must be read again.
  bool renumber() {
    std::vector<std::pair<BareIndices, std::string>> values;
    for (const StaleIndices& stale : stale_) {
      if (options_.renumber && !stale.text.empty()) values.emplace_back(stale.indices, stale.text);
    }
    if (values.empty()) return false;
    saw_all_ = false;
    save();
    rewrite_values(values);
    for (const auto& [indices, text] : values)
      log_.say(fmt::format("{}: line {}: {} is now {}", indices.file.generic_string(),
                           indices.value.line, indices.value.key, text));
    return true;
  }

  void save() try {
    if (options_.check) return;
    ledger_.close();
    palettes_.save(saw_all_, log_.has_failures() || !stale_.empty());
    cache_.save();
  } catch (const Error& error) {
    log_.warn({Warning::Kind::kSystem, error.what()});
  }

  const Project& project_;
  const BuildOptions& options_;
  BuildLog& log_;
  BuildCache cache_;
  Ledger ledger_;
  PaletteTracker palettes_;
  TableOutputs outputs_;
  std::vector<TableState> states_;
  std::unordered_set<std::string> steps_;  // The names of those that the project has now.
  std::vector<StaleIndices> stale_;        // Any of these stops the build.
  bool saw_all_ = true;                    // No step that has a palette was passed over as fresh.
  std::size_t table_ = 0;                  // The one being worked on.
};

}  // namespace

BuildOutcome build(const Project& project, const BuildOptions& options) {
  // An editor may empty a file for a moment as it saves, so this removes nothing.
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
    trouble = error.what();  // The outputs may well be somewhere that can be written.
  }
  BuildLog log(options);
  for (const Warning& warning : project.warnings) log.warn(warning);
  // What was made from a file that the sweep has removed must be made again without it.
  std::optional<Project> renumbered;
  for (auto next = Builder::Next::kRepeat; next != Builder::Next::kDone;) {
    if (next == Builder::Next::kReload) renumbered = load_project(project.file);
    log.begin_pass();
    next = Builder(renumbered ? *renumbered : project, options, log).run();
  }
  BuildOutcome outcome = log.finish();
  if (!trouble.empty()) outcome.warnings.push_back({Warning::Kind::kSystem, trouble});
  return outcome;
}

}  // namespace palkiln
