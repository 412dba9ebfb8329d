// A table with rules is planned as several tables would be, each for some of its pictures.

#include <map>
#include <mutex>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/project/project.h"

namespace palkiln {
namespace {

using Positions = std::vector<std::size_t>;

// The positions of the pictures, by the rules that fit them.
std::map<std::vector<const Rule*>, Positions> sort_by_rules(const InputSet& pictures,
                                                            std::span<const Rule> rules) {
  std::vector<Glob> globs;
  std::vector<const Rule*> owners;
  for (const Rule& rule : rules) {
    append(globs, rule.globs);
    owners.resize(globs.size(), &rule);
  }
  std::map<std::vector<const Rule*>, Positions> groups;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    std::vector<const Rule*> fitting;
    for (const std::size_t glob : pictures[i].fitting(globs)) {
      if (fitting.empty() || fitting.back() != owners[glob]) fitting.push_back(owners[glob]);
    }
    groups[fitting].push_back(i);
  }
  return groups;
}

Warning idle_rule(const Rule& rule) {
  return {Warning::Kind::kIdleOption,
          fmt::format("the rule at line {} matches no picture", rule.line)};
}

// Plans a job that puts all its pictures into one file. There is only one plan, and the job asks
// `context.rules` for each picture's options.
Plan plan_one_file(const ProjectTable& table, PlanContext context) {
  struct RuleJobCache {
    std::mutex mutex;
    std::map<std::vector<const Rule*>, BoundJob> jobs;
  };
  const auto job_cache = std::make_shared<RuleJobCache>();
  const BoundJob plain = under_rules(table, {});
  const ConvertOptions* convert = plain.options.part<ConvertOptions>();
  if (convert == nullptr) throw Error("its pictures all go into one file, so it can have no rules");
  const std::vector<Option*> allowed = plain.options.within(*convert);
  // An atlas makes mip levels and swaps ramps for a whole page, so a rule cannot set either.
  const auto is_for_all = [&](std::string_view name) {
    return plain.has_numbered_pages && has_word("mips swap", name);
  };
  std::string fingerprint;
  for (const Rule& rule : table.rules) {
    for (const Setting& setting : rule.settings) {
      if (std::ranges::count(allowed, setting.name, &Option::name) == 0 || is_for_all(setting.name))
        throw Error("{}: the pictures all go into one file, so a rule cannot set this",
                    setting.where);
    }
    fingerprint +=
        rule.match +
        under_rules(table, {&rule}).options.fingerprint(context.project_folder.value_or("."));
  }

  context.rules = [job_cache, &table](const Input& input) -> const ConvertOptions* {
    std::vector<const Rule*> fitting;
    for (const Rule& rule : table.rules) {
      if (!input.fitting(rule.globs).empty()) fitting.push_back(&rule);
    }
    if (fitting.empty()) return nullptr;
    const std::scoped_lock lock(job_cache->mutex);
    if (!job_cache->jobs.contains(fitting))
      job_cache->jobs.emplace(fitting, under_rules(table, fitting));
    return job_cache->jobs.at(fitting).options.part<ConvertOptions>();
  };
  Plan plan = plain.plan(context);
  plan.fingerprint += fingerprint;
  for (const Rule& rule : table.rules) {
    if (std::ranges::none_of(job_cache->jobs, [&](const auto& job) {
          return std::ranges::count(job.first, &rule) != 0;
        }))
      plan.warnings.push_back(idle_rule(rule));
  }
  return plan;
}

}  // namespace

BoundJob under_rules(const ProjectTable& table, const std::vector<const Rule*>& rules) {
  Settings settings = table.settings;
  for (const Rule* rule : rules) append(settings, rule->settings);
  BoundJob job = table.kind->bind();
  job.options.apply(settings);
  return job;
}

std::vector<Plan> plan_table(const ProjectTable& table, const PlanContext& context) {
  std::vector<Plan> plans = {under_rules(table, {}).plan(context)};
  if (table.rules.empty()) return plans;
  const std::shared_ptr<const InputSet> pictures = plans[0].pictures;
  if (!pictures) return {plan_one_file(table, context)};

  Positions without_rules;
  std::vector<bool> has_fitted(table.rules.size());
  for (const auto& [rules, positions] : sort_by_rules(*pictures, table.rules)) {
    if (rules.empty()) {
      without_rules = positions;
      continue;
    }
    for (const Rule* rule : rules) has_fitted[rule - table.rules.data()] = true;
    PlanContext own = context;
    own.selection.found = std::make_shared<InputSet>(pictures->files_at(positions));
    try {
      Plan& plan = plans.emplace_back(under_rules(table, rules).plan(own));
      if (plan.pictures) plan.size = plan.pictures->size();
    } catch (const NoPictures&) {
      continue;  // These rules skip every picture that they fit.
    }
  }

  // The first plan keeps the pictures that no rule fits, and any step that covers all the pictures,
  // such as a sheet.
  Plan& first = plans[0];
  for (std::size_t i = pictures->size(); i < first.size; ++i) without_rules.push_back(i);
  first.size = without_rules.size();
  first.step = [without_rules, step = std::move(first.step)](std::size_t i) {
    return step(without_rules[i]);
  };
  first.pictures.reset();
  for (std::size_t i = 0; i < table.rules.size(); ++i) {
    if (!has_fitted[i]) first.warnings.push_back(idle_rule(table.rules[i]));
  }
  return plans;
}

}  // namespace palkiln
