#include "palkiln/plan/plan.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

std::string source_of(const Step& step) {
  return (step.inputs.empty() ? step.output : step.inputs[0]).string();
}

void check_collisions(const Plan& plan, std::vector<std::pair<std::size_t, std::size_t>> hashes) {
  std::ranges::sort(hashes);
  for (std::size_t i = 1; i < hashes.size(); ++i) {
    if (hashes[i - 1].first != hashes[i].first) continue;
    const Step first = plan.step(hashes[i - 1].second);
    const Step second = plan.step(hashes[i].second);
    if (first.output != second.output) continue;
    throw Error("{} and {} would both be written to {}; rename one, or convert them separately",
                source_of(first), source_of(second), first.output.string());
  }
}

void check_inputs_survive(const Plan& plan, std::vector<FileIdentity> outputs) {
  if (outputs.empty()) return;
  std::ranges::sort(outputs);
  const auto check = [&](const Path& input) {
    const auto status = is_standard_stream(input) ? std::nullopt : file_status(input);
    if (status && std::ranges::binary_search(outputs, status->identity)) {
      throw Error("{}: an output would replace this input; choose another with -o", input.string());
    }
  };
  if (plan.palette && plan.palette->file) check(*plan.palette->file);
  for (std::size_t i = 0; i < plan.size; ++i) std::ranges::for_each(plan.step(i).inputs, check);
}

// One error for a folder that cannot be, rather than one for each file.
void check_folder(const Path& folder) {
  const auto status = file_status(folder);
  if (status && !status->is_folder) {
    throw Error("{}: this is a file, and the outputs need a folder", folder.string());
  }
}

Product make_and_write(const Step& step, bool list_files) {
  Product product;
  try {
    product = make_product(step);
    for (const OutputFile& file : product.files) {
      in_context(file.path.string(), [&] { write_file_atomically(file.path, file.bytes); });
    }
    if (list_files) {
      product.figures.insert(product.figures.begin(),
                             {{"input", source_of(step)}, {"output", step.output.string()}});
    }
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    product = {.errors = {failure_of(error)}};
  }
  product.files.clear();
  return product;
}

std::string summarize(const Plan& plan, const Outcome& outcome, std::string phrase) {
  if (plan.batch_output) {
    phrase =
        fmt::format("wrote {} to {}", count_of(outcome.done, "file"), plan.batch_output->string());
    if (outcome.failed != 0) phrase += fmt::format(", {} failed", outcome.failed);
  } else if (phrase.empty()) {
    phrase = "wrote nothing";
  }
  if (plan.skipped != 0) phrase += ", skipped " + count_of(plan.skipped, "other file");
  return plan.palette ? phrase + "; " + plan.palette->describe() : phrase;
}

}  // namespace

void Plan::note(const InputSet& inputs) {
  skipped += inputs.skipped();
  if (palette) warnings = palette->warnings;
  append(warnings, inputs.warnings());
}

Plan Plan::warn(WarningList more) && {
  append(warnings, std::move(more));
  return std::move(*this);
}

Plan single_step(std::optional<LoadedPalette> palette, Step step, const InputSet& pictures) {
  std::ranges::move(pictures.paths(), std::back_inserter(step.inputs));
  Plan result{std::move(palette), 1, [step = std::move(step)](std::size_t) { return step; }};
  result.note(pictures);
  return result;
}

void for_each_picture(const InputSet& inputs, Product& product,
                      const std::function<void(std::size_t, WarningList&)>& work) {
  std::vector<WarningList> warnings(inputs.size());
  std::vector<std::vector<Failure>> errors(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t i) {
    try {
      work(i, warnings[i]);
    } catch (const Error& error) {
      errors[i] = {failure_of(error)};
    }
  });
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::ranges::move(warnings[i], std::back_inserter(product.warnings));
    append(product.errors, errors[i]);
  }
}

void check_extension(const Path& output, std::string_view extension) {
  if (output.has_extension() && extension_of(output) != extension) {
    throw UsageError("{}: this can only be written as {}", output.string(), extension);
  }
}

void check_plan(const Plan& plan, const std::function<void(const Path&)>& on_output) {
  if (plan.batch_output && plan.size > 1) check_folder(*plan.batch_output);
  // Nothing can be replaced in a folder that is not there yet.
  const bool is_new = plan.batch_output && !file_status(*plan.batch_output);
  std::vector<std::pair<std::size_t, std::size_t>> hashes;
  std::vector<FileIdentity> existing;
  for (std::size_t i = 0; i < plan.size; ++i) {
    const Step step = plan.step(i);
    const Path& output = step.output;
    if (output.empty() || is_standard_stream(output)) continue;
    if (on_output) {
      on_output(output);
      std::ranges::for_each(step.also_writes, on_output);
    }
    hashes.emplace_back(std::hash<std::string>()(output.native()), i);
    const auto status = is_new ? std::nullopt : file_status(output);
    if (status && status->is_regular) existing.push_back(status->identity);
  }
  check_collisions(plan, std::move(hashes));
  check_inputs_survive(plan, std::move(existing));
}

Product make_product(const Step& step) {
  try {
    Product product = step.make();
    // Only the main output was known when the plan was checked.
    std::vector<FileIdentity> others;
    for (const OutputFile& file : product.files) {
      const auto status = file.path != step.output ? file_status(file.path) : std::nullopt;
      if (status) others.push_back(status->identity);
    }
    if (!others.empty())
      check_inputs_survive({.size = 1, .step = [&](std::size_t) { return step; }}, others);
    return product;
  } catch (const std::bad_alloc&) {
    throw Error("{}: there is not enough memory for it", source_of(step));
  }
}

Outcome run(const Plan& plan, const RunOptions& options) {
  check_plan(plan);
  const bool is_batch = plan.batch_output.has_value();
  const bool list_files = is_batch && options.list_files;

  Outcome outcome;
  std::map<std::size_t, Product> reports;  // Of a batch, only the steps with something to say.
  std::mutex mutex;
  parallel_for(plan.size, [&](std::size_t i) {
    Product product = make_and_write(plan.step(i), list_files);
    const std::scoped_lock lock(mutex);
    ++(product.errors.empty() ? outcome.done : outcome.failed);
    if (!is_batch || list_files || !product.errors.empty() || !product.warnings.empty()) {
      reports.emplace(i, std::move(product));
    }
    if (options.on_progress) options.on_progress(outcome.done + outcome.failed, plan.size);
  });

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
  if (is_batch) {
    outcome.figures = {
        {"written", outcome.done}, {"failed", outcome.failed}, {"skipped", plan.skipped}};
    if (list_files) outcome.figures.emplace_back("files", std::move(files));
  }
  outcome.summary = summarize(plan, outcome, phrase);
  return outcome;
}

}  // namespace palkiln
