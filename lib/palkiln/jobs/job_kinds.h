#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// A job of any kind, which its options fill.
struct BoundJob {
  OptionList options;
  std::function<Plan(const PlanContext&)> plan;
  bool is_batch = false;                               ///< Its output may be a folder.
  std::function<std::vector<Path>()> further_sources;  ///< What its inputs name. May be empty.
};

/// `--skip`, and for a job that `cuts` also `--grid` and `--all-frames`.
void add_selection_options(OptionList& options, Selection& selection, bool cuts = true);

/// `job`, with what its pictures need to know of `context`.
template <class Job>
Job informed(Job job, const PlanContext& context) {
  if constexpr (requires { job.convert; })
    job.convert.bake.earlier_palettes = context.earlier_palettes;
  if constexpr (requires { job.view; }) job.view = informed(job.view, context);
  return job;
}

// A job that searches for no pictures has no use for the context.
template <class Job>
concept SearchesForPictures = requires(Job job, PlanContext context) {
  plan(job, context);
};

template <class Job>
concept Batched = requires(Job job) {
  job.batch;
};

template <class Job>
BoundJob bind_job(Job defaults = {}) {
  const auto job = std::make_shared<Job>(std::move(defaults));
  BoundJob bound{.options = options_of(*job), .is_batch = Batched<Job>};
  if constexpr (SearchesForPictures<Job>) {
    const auto chosen = std::make_shared<Selection>();
    constexpr bool kIsWhole = requires { Job::kTakesWholeFiles; };
    add_selection_options(bound.options, *chosen, !kIsWhole);
    bound.plan = [job, chosen, options = bound.options](PlanContext context) {
      context.selection = {context.selection.is_made, chosen->skip, chosen->cutting};
      return plan(informed(*job, context), context).warn(options.idle_warnings());
    };
  } else {
    bound.plan = [job, options = bound.options](const PlanContext& /*context*/) {
      return plan(*job).warn(options.idle_warnings());
    };
  }
  if constexpr (requires { further_sources(*job); })
    bound.further_sources = [job] { return further_sources(*job); };
  return bound;
}

/// The names of the tables that a project file can have.
std::vector<std::string> job_kinds();

/// Requires that `kind` is one of `job_kinds()`.
BoundJob make_job(std::string_view kind);

}  // namespace palkiln
