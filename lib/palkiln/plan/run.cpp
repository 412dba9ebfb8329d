#include "palkiln/plan/run.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/ledger.h"

namespace palkiln {
namespace {

Product make_and_write(const Step& step, Ledger& ledger, bool list_files) {
  Product product;
  try {
    product = make_product(step);
    ledger.write(step, std::move(product.files), {}, product.warnings);
    if (list_files)
      product.figures.insert(product.figures.begin(),
                             {{"input", step.source()}, {"output", step.output.generic_string()}});
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    product = {.errors = {failure_of(error)}};
  }
  product.files.clear();
  return product;
}

// "a, b, c and 4 more".
std::string name_a_few(std::span<const std::string> names) {
  constexpr std::size_t kFew = 3;
  if (names.size() <= kFew) return join(names, ", ");
  return fmt::format("{} and {} more", join(names.first(kFew), ", "), names.size() - kFew);
}

// An atlas or a WAD would take old frames for part of the new animation. Returns those that went.
std::vector<std::string> remove_leftover(const Ledger::Leftover& leftover, Ledger& ledger,
                                         bool is_dry, Outcome& outcome) {
  std::vector<std::string> removed;
  for (const Path& file : leftover.files) {
    try {
      if (ledger.remove_if_as_written(file)) {
        removed.push_back(file.generic_string());
      } else {
        outcome.warnings.push_back(
            {Warning::Kind::kMismatch,
             leftover.source +
                 " no longer makes this file, which was kept since it has been changed",
             file.generic_string()});
      }
    } catch (const Error& error) {
      outcome.errors.push_back(failure_of(error));
    }
  }
  if (!removed.empty()) {
    outcome.notes.push_back(
        fmt::format("{} {} that {} no longer makes: {}", is_dry ? "would remove" : "removed",
                    count_of(removed.size(), "file"), leftover.source, name_a_few(removed)));
  }
  return removed;
}

std::string summarize(const Plan& plan, const Outcome& outcome, std::string phrase) {
  if (plan.batch_output) {
    phrase = fmt::format("wrote {} to {}", count_of(outcome.done, "file"),
                         plan.batch_output->generic_string());
    if (outcome.failed != 0) phrase += fmt::format(", {} failed", outcome.failed);
  } else if (phrase.empty()) {
    phrase = "wrote nothing";
  }
  if (plan.skipped != 0) phrase += ", skipped " + count_of(plan.skipped, "other file");
  return plan.palette ? phrase + "; " + plan.palette->describe() : phrase;
}

}  // namespace

Outcome run(const std::function<Plan(const PlanContext&)>& plan_job, const RunOptions& options) {
  Ledger ledger({.named_output = options.output, .is_dry = options.is_dry});
  PlanContext context;
  // What an earlier run made for the same output file, such as an atlas's pages, is no input. The
  // files in an output folder may well be meant as inputs of another batch into that folder.
  if (options.output.has_extension() && !is_folder(options.output))
    context.selection.is_hidden = [&](const Path& path) {
      return ledger.records().names(ledger.paths().of(path));
    };
  const Plan plan = ledger.enter(
      [&](const PlanContext& given) { return std::vector{plan_job(given)}; }, context, {})[0];
  const bool is_batch = plan.batch_output.has_value();
  const bool list_files = is_batch && options.list_files;
  const std::vector<Ledger::Leftover> leftovers = ledger.find_leftovers(plan);

  Outcome outcome{.palette = plan.palette};
  std::map<std::size_t, Product> reports;  // Of a batch, only the steps with something to say.
  std::mutex mutex;
  parallel_for(plan.size, [&](std::size_t i) {
    Product product = make_and_write(plan.step(i), ledger, list_files);
    const std::scoped_lock lock(mutex);
    ++(product.errors.empty() ? outcome.done : outcome.failed);
    if (!is_batch || list_files || !product.errors.empty() || !product.warnings.empty()) {
      reports.emplace(i, std::move(product));
    }
    if (options.on_progress) options.on_progress(outcome.done + outcome.failed, plan.size);
  });

  ledger.close();

  outcome.warnings = plan.warnings;
  Json::Array files;
  std::string phrase;
  for (auto& [index, product] : reports) {
    std::ranges::move(product.warnings, std::back_inserter(outcome.warnings));
    std::ranges::move(product.errors, std::back_inserter(outcome.errors));
    outcome.text += product.text;
    phrase = product.summary;
    outcome.notes = product.notes;
    if (!is_batch) {
      outcome.figures = std::move(product.figures);
    } else if (list_files && product.errors.empty()) {
      files.emplace_back(std::move(product.figures));
    }
  }
  add_up_lost_entries(outcome.warnings);

  const auto has_failed = [&](std::size_t i) {
    return reports.contains(i) && !reports[i].errors.empty();
  };
  Json::Array removed;
  for (const Ledger::Leftover& leftover : leftovers) {
    if (std::ranges::any_of(leftover.steps, has_failed)) continue;
    for (std::string& file : remove_leftover(leftover, ledger, options.is_dry, outcome))
      removed.emplace_back(std::move(file));
  }
  if (is_batch) {
    outcome.figures = {
        {"written", outcome.done}, {"failed", outcome.failed}, {"skipped", plan.skipped}};
    if (list_files) outcome.figures.emplace_back("files", std::move(files));
    if (!removed.empty()) outcome.figures.emplace_back("removed", std::move(removed));
  }
  outcome.summary = summarize(plan, outcome, phrase);
  if (options.is_dry)
    outcome.summary = "dry run, so nothing was written; otherwise: " + outcome.summary;
  return outcome;
}

}  // namespace palkiln
