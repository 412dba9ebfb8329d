#include "palkiln/project/rules.h"

#include <algorithm>
#include <map>

#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/project/table_reader.h"

namespace palkiln {
namespace {

struct Rule {
  int line = 0;
  std::vector<std::string> globs;
  std::vector<TomlValue> keys;
};

Rule read_rule(const TomlValue& table) {
  expect_type(table, TomlValue::Type::kTable);
  Rule rule{table.line};
  for (const TomlValue& value : table.items) {
    if (value.key == "input")
      throw Error(
          "line {}: a rule has no input; it takes those of its table's pictures that fit \"match\"",
          value.line);
    if (value.key != "match") {
      rule.keys.push_back(value);
      continue;
    }
    for (const TomlValue& glob : one_or_many(value)) {
      expect_type(glob, TomlValue::Type::kString);
      rule.globs.push_back(glob.text);
    }
  }
  if (rule.globs.empty())
    throw Error("line {}: a rule needs the key \"match\", as match = \"hud/*\"", table.line);
  return rule;
}

TomlValue under_rule(TomlValue table, const Rule& rule) {
  for (const TomlValue& value : rule.keys) {
    std::erase_if(table.items, [&](const TomlValue& own) { return own.key == value.key; });
    table.items.push_back(value);
  }
  return table;
}

// The plan for all the pictures that match one set of rules.
struct Branch {
  Plan plan;
  std::map<std::string, std::vector<std::size_t>> steps;  // By file. One that is cut has several.
  std::string settings;

  static std::string key_of(const Input& input) {
    return input.path.generic_string() + '\0' +
           (input.member ? input.member->relative : input.relative.parent_path().generic_string());
  }

  Branch(const BoundJob& job, const PlanContext& context) {
    try {
      plan = job.plan(context);
    } catch (const NoPictures&) {
      return;  // The rules skip them all.
    }
    for (std::size_t i = 0; i < plan.size; ++i) steps[key_of(plan.picture(i))].push_back(i);
    // A build follows paths by the files' contents.
    for (const Option& option : job.options) {
      const bool counts = !option.is_path() || (option.name == "palette" && !plan.palette->file);
      if (counts && !option.is_definition) settings += join(option.arguments(), "\n") + '\n';
    }
    settings = content_hash(as_bytes(settings));
  }

  Step step(std::size_t i) const {
    Step result = plan.step(i);
    result.variant += settings;
    if (plan.palette->file) result.inputs.push_back(*plan.palette->file);
    return result;
  }
};

struct RuledTable {
  TomlValue table;
  std::vector<Rule> rules;
  ReadTable read;

  std::vector<std::size_t> rules_for(const Input& picture) const {
    std::vector<std::size_t> fitting;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (std::ranges::any_of(rules[i].globs,
                              [&](const std::string& glob) { return picture.matches(glob); }))
        fitting.push_back(i);
    }
    return fitting;
  }

  Plan divide(Plan whole, const PlanContext& context) const {
    if (!whole.picture) throw Error("its pictures all go into one file, so it can have no rules");
    std::map<std::vector<std::size_t>, std::shared_ptr<const Branch>> branches;
    std::vector<std::pair<std::shared_ptr<const Branch>, std::size_t>>
        steps;  // No branch: as the table says.
    std::vector<bool> has_matched(rules.size());
    for (std::size_t i = 0; i < whole.size; ++i) {
      const Input picture = whole.picture(i);
      const std::vector<std::size_t> fitting = rules_for(picture);
      if (fitting.empty()) {
        steps.emplace_back(nullptr, i);
        continue;
      }
      std::shared_ptr<const Branch>& branch = branches[fitting];
      if (!branch) {
        TomlValue keys = table;
        for (const std::size_t rule : fitting) {
          keys = under_rule(std::move(keys), rules[rule]);
          has_matched[rule] = true;
        }
        branch = std::make_shared<Branch>(read(keys).job, context);
        append(whole.warnings, branch->plan.warnings);
      }
      const auto own = branch->steps.find(Branch::key_of(picture));
      if (own == branch->steps.end() || (picture.part && !picture.part->is_first)) continue;
      for (const std::size_t step : own->second) steps.emplace_back(branch, step);
    }
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (!has_matched[i])
        whole.warnings.push_back(
            {Warning::Kind::kIdleOption,
             fmt::format("the rule at line {} matches no picture", rules[i].line)});
    }

    whole.size = steps.size();
    whole.picture = {};
    whole.step = [steps = std::move(steps), plain = std::move(whole.step)](std::size_t i) {
      const auto& [branch, step] = steps[i];
      return branch ? branch->step(step) : plain(step);
    };
    return whole;
  }
};

}  // namespace

ProjectTable with_rules(const TomlValue& table, std::span<const TomlValue> rules,
                        const ReadTable& read) {
  ProjectTable result = read(table);
  const auto add_new = [](std::vector<Path>& paths, const std::vector<Path>& more) {
    for (const Path& path : more) {
      if (std::ranges::count(paths, path) == 0) paths.push_back(path);
    }
  };
  RuledTable ruled{table, {}, read};
  for (const TomlValue& rule : rules) {
    const ProjectTable alone = read(under_rule(table, ruled.rules.emplace_back(read_rule(rule))));
    add_new(result.sources, alone.sources);
    add_new(result.outputs, alone.outputs);
  }
  result.job.plan = [ruled, plain = result.job.plan](const PlanContext& context) {
    return ruled.divide(plain(context), context);
  };
  return result;
}

}  // namespace palkiln
