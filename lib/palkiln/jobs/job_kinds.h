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
  bool is_batch = false;  ///< Its output may be a folder.
};

template <class Job>
BoundJob bind_job(Job defaults = {}) {
  const auto job = std::make_shared<Job>(std::move(defaults));
  const OptionList options = options_of(*job);
  return {options,
          [job, options](const PlanContext& context) {
            // A job that neither searches for pictures nor shows a path has no use for the context.
            if constexpr (requires { plan(*job, context); }) {
              return plan(*job, context).warn(options.idle_warnings());
            } else {
              return plan(*job).warn(options.idle_warnings());
            }
          },
          requires {job->batch;
}
};  // namespace palkiln
}

/// The names of the tables that a project file can have.
std::vector<std::string> job_kinds();

/// Requires one of those.
BoundJob make_job(std::string_view kind);

}  // namespace palkiln
