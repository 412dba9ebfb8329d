#include "palkiln/project/build.h"

#include <algorithm>
#include <mutex>

#include "palkiln/base/parallel.h"
#include "palkiln/platform/file_lock.h"
#include "palkiln/project/palette_history.h"
#include "palkiln/project/step_updater.h"
#include "palkiln/project/sweeper.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {
namespace {

// A table that is ready to run.
struct PlannedTable {
  Plan plan;
  StepUpdater updater;
  std::vector<std::size_t> doubtful_steps;  // They may turn out to replace what they must not.
};

class Builder {
 public:
  Builder(const Project& project, const BuildOptions& options)
      : project_(project),
        options_(options),
        cache_(project.file),
        history_(project, cache_),
        log_(options),
        guard_(project, cache_, ledger_.places(), options.force),
        sweeper_(project, cache_, ledger_, log_, options.check),
        planned_(project.tables.size()) {
    ledger_.protect(project.file, "the project file");
  }

  BuildOutcome run() {
    try {
      plan_what_can_be();
      for (table_ = 0; table_ < planned_.size(); ++table_) run_table();
      sweeper_.finish();
      if (!options_.check) ledger_.remove_dead_temporaries();
    } catch (const Conflict& conflict) {
      log_.note_failed_table(conflict, place());
    }
    for (Warning& warning : history_.follow_ranges(options_.force)) log_.warn(std::move(warning));
    log_.note_palette_edits(history_.describe_edits());
    try {
      if (!options_.check) {
        cache_.save();
        history_.save();
      }
    } catch (const Error& error) {
      log_.warn({Warning::Kind::kSystem, error.what()});
    }
    return log_.finish();
  }

 private:
  const ProjectTable& table() const { return project_.tables[table_]; }
  Ledger::Table owner() const { return {table_, table().line}; }
  std::string place() const {
    return fmt::format("{}: line {}", project_.file.generic_string(), table().line);
  }

  // A table that cannot be planned yet still claims the files that it names.
  bool claims_early() const { return !table().feeders.empty() && !table().job.is_batch; }

  // So that conflicts come to light before anything is written.
  void plan_what_can_be() {
    for (table_ = 0; table_ < planned_.size(); ++table_) {
      if (table().feeders.empty()) {
        plan_table();
      } else if (claims_early()) {
        for (const Path& output : table().outputs) ledger_.claim(output, owner());
      }
    }
    for (table_ = 0; table_ < planned_.size(); ++table_) rehearse_table();
  }

  // A search finds the user's files, and of ours only what the table's feeders make now.
  std::function<bool(const Path&)> is_made() {
    std::vector<std::string> unseen;
    for (const Path& output : table().unseen) unseen.push_back(ledger_.places().of(output));
    return [this, &feeders = table().feeders, unseen](const Path& file) {
      const std::string place = ledger_.places().of(file);
      if (const Ledger::Owner maker = ledger_.owner_of(place))
        return !std::ranges::binary_search(feeders, maker->position);
      if (guard_.is_as_we_left_it(place)) return true;
      const auto holds_it = [&](const std::string& output) {
        return is_place_within(place, output);
      };
      return std::ranges::any_of(unseen, holds_it) && maker_of_file(file) == Maker::kPalkiln;
    };
  }

  void plan_table() {
    try {
      const Plan plan = table().job.plan({project_.file.parent_path(),
                                          {is_made()},
                                          history_.earlier_palettes(table()),
                                          options_.on_activity});
      if (plan.palette) history_.note(table(), *plan.palette, plan.ranges);
      PlannedTable planned{
          plan, StepUpdater({project_, options_, cache_, ledger_, guard_}, table_, plan)};
      std::size_t i = 0;
      ledger_.enter(plan, owner(), [&](const Step& step) {
        sweeper_.note_step(step.output);
        const auto may_refuse = [&](const Path& output) { return guard_.may_refuse(output); };
        if (may_refuse(step.output) || std::ranges::any_of(step.also_writes, may_refuse))
          planned.doubtful_steps.push_back(i);
        ++i;
      });
      log_.note_plan(plan, place());
      planned_[table_].emplace(std::move(planned));
    } catch (const Conflict&) {
      throw;
    } catch (const NoPictures& error) {
      log_.warn({Warning::Kind::kLeftOut, error.what(), place()});
      if (claims_early()) {
        for (const Path& output : table().outputs) ledger_.release(output);
      }
    } catch (const Error& error) {
      log_.note_failed_table(error, place());
      return sweeper_.note_failed(table_);
    }
    has_lost_an_input() ? sweeper_.note_failed(table_) : sweeper_.note_planned(table_);
  }

  // A folder that is missing altogether was more likely renamed, or not mounted, than emptied.
  bool has_lost_an_input() const {
    const Option* inputs = table().job.options.find("input");
    const auto is_missing = [](const Path& input) {
      return !is_built_in_palette(input) &&
             !file_status(is_single_file(input) ? input : search_root(input));
    };
    return inputs != nullptr && std::ranges::any_of(inputs->get(), is_missing);
  }

  void rehearse_table() {
    std::optional<PlannedTable>& planned = planned_[table_];
    if (!planned) return;
    std::vector<std::size_t>& steps = planned->doubtful_steps;
    if (steps.empty() && !table().job.is_batch && planned->plan.step(0).has_numbered_pages &&
        ledger_.has_numbered_sibling(table().outputs[0]))
      steps.push_back(0);
    parallel_for(steps.size(),
                 [&](std::size_t i) { planned->updater.rehearse(planned->plan.step(steps[i])); });
  }

  void run_table() {
    sweeper_.sweep();
    if (!table().feeders.empty()) {
      plan_table();
      rehearse_table();
    }
    const std::optional<PlannedTable> planned = std::move(planned_[table_]);
    planned_[table_].reset();
    if (!planned) return;

    const std::size_t count = planned->plan.size;
    std::vector<BuildEvent> events(count);
    std::mutex mutex;
    std::size_t done = 0;
    parallel_for(count, [&](std::size_t i) {
      std::vector<std::string> strays;
      update(*planned, planned->plan.step(i), events[i], strays);
      const std::scoped_lock lock(mutex);
      for (std::string& record : strays) sweeper_.add(std::move(record));
      if (options_.on_progress) options_.on_progress(++done, count);
    });
    for (BuildEvent& event : events) log_.note(std::move(event));
  }

  static void update(const PlannedTable& planned, const Step& step, BuildEvent& event,
                     std::vector<std::string>& strays) {
    try {
      planned.updater.update(step, event, strays);
    } catch (const Error& error) {
      event.errors.push_back(failure_of(error));
    }
    if (!event.errors.empty()) event.kind = BuildEvent::Kind::kFailed;
  }

  const Project& project_;
  const BuildOptions& options_;
  BuildCache cache_;
  PaletteHistory history_;
  BuildLog log_;
  Ledger ledger_;
  OutputGuard guard_;
  Sweeper sweeper_;
  std::vector<std::optional<PlannedTable>> planned_;
  std::size_t table_ = 0;  // The one being worked on.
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
    const Path path = BuildCache::folder_for(project.file) / "lock";
    if (!options.check) in_context(path.generic_string(), [&] { lock = lock_file(path); });
  } catch (const Error& error) {
    trouble = error.what();  // The outputs may well be somewhere that can be written.
  }
  BuildOutcome outcome = Builder(project, options).run();
  if (!trouble.empty()) outcome.warnings.push_back({Warning::Kind::kSystem, trouble});
  return outcome;
}

}  // namespace palkiln
