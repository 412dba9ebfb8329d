#include "palkiln/project/step_updater.h"

#include <algorithm>

#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/version.h"
#include "palkiln/plan/replacing.h"

namespace palkiln {
namespace {

using Record = BuildCache::Record;

std::string palette_hash(const std::optional<LoadedPalette>& loaded) {
  if (!loaded) return {};
  const Palette& palette = loaded->palette;
  return content_hash(
      as_bytes(fmt::format("{} {} {}", as_text(encode_palette(palette, "act")),
                           palette.excluded.to_string(), palette.fullbright.to_string())));
}

// All of a table's options. The palette and a batch's inputs are left out, since a build follows
// those by their contents, and so is the place of Blender, which differs from machine to machine.
std::string settings_hash(const ProjectTable& table, const BuildCache& cache) {
  std::string text = table.kind;
  for (const Option& option : table.job.options) {
    if (option.name == "palette" || option.name == "blender" || option.is_definition ||
        (option.name == "input" && table.job.is_batch))
      continue;
    for (std::string value : option.get()) {
      if (option.is_path() && !is_built_in_palette(value)) value = cache.name_of(value);
      text += fmt::format("\n{} {} {}", option.name, value.size(), value);
    }
  }
  return content_hash(as_bytes(text));
}

}  // namespace

StepUpdater::StepUpdater(const Build& build, std::size_t table, const Plan& plan)
    : build_(build),
      table_{table, build.project.tables[table].line},
      recipe_{std::string(version()), settings_hash(build.project.tables[table], build.cache),
              palette_hash(plan.palette)} {}

Record StepUpdater::record_of(const Step& step, std::span<const Path> also_read) const {
  Record record = recipe_;
  record.settings += step.variant;
  for (const std::span<const Path> inputs : {std::span(step.inputs), also_read}) {
    for (const Path& input : inputs) {
      const std::string name = build_.cache.name_of(input);
      record.inputs.emplace_back(name, build_.cache.hash_of(name));
    }
  }
  return record;
}

// Empty if the step is fresh.
std::string StepUpdater::why_stale(const std::optional<Record>& old, const Record& now) const {
  if (build_.options.force) return "--force was given";
  if (!old) return "no earlier build made it";
  if (old->version != now.version) return "another version of palkiln made it";
  if (old->settings != now.settings) return "its options changed";
  if (old->palette != now.palette) return "the palette changed";
  const auto [was, is] = std::ranges::mismatch(old->inputs, now.inputs);
  if (was != old->inputs.end() || is != now.inputs.end()) {
    const bool is_same_file =
        was != old->inputs.end() && is != now.inputs.end() && was->first == is->first;
    return is_same_file ? is->first + " changed" : "its list of inputs changed";
  }
  for (const auto& [name, hash] : old->outputs) {
    const std::string found = build_.cache.hash_of(name);
    if (found != hash) return name + (found.empty() ? " is missing" : " is not as it was written");
  }
  return {};
}

// A plan does not know how many pages an atlas has, or what frames Blender makes. The record of a
// step that is not made does.
void StepUpdater::claim_outputs(const Step& step, const Record& record) const {
  if (record.outputs.size() == 1 && !step.is_external) return;
  for (const auto& [name, hash] : record.outputs)
    build_.ledger.claim(build_.cache.path_of(name), table_);
}

void StepUpdater::rehearse(const Step& step) const try {
  const std::optional<Record> old = build_.cache.find(build_.cache.name_of(step.output));
  if (old && why_stale(old, record_of(step)).empty()) return claim_outputs(step, *old);
  const Product product = make_product(step);
  build_.ledger.admit(step, product.files, table_);
  for (const OutputFile& file : product.files) build_.guard.judge(step, file);
} catch (const Conflict&) {
  throw;
} catch (const Error&) {
  return;  // The step will fail again when its turn comes, and be reported then.
}

void StepUpdater::write(const Step& step, const std::vector<OutputFile>& files,
                        BuildEvent& event) const {
  BuildCache& cache = build_.cache;
  std::vector<std::string> reasons_to_keep;
  reasons_to_keep.reserve(files.size());
  for (const OutputFile& file : files) reasons_to_keep.push_back(build_.guard.judge(step, file));
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!reasons_to_keep[i].empty())
      event.warnings.push_back(
          keep_copy(files[i].path, build_.project.file.parent_path(), reasons_to_keep[i]));
    cache.note_intent(cache.name_of(step.output), cache.name_of(files[i].path),
                      content_hash(files[i].bytes));
  }
  write_files_together(files);
  event.files_written = files.size();
}

Product StepUpdater::make_unless_hopeless(const Step& step, const Record& record) const {
  FailedSteps* failed = step.is_external ? build_.options.failed_steps.get() : nullptr;
  if (failed == nullptr) return make_product(step);
  std::string state =
      record.settings +
      shell_line(build_.project.tables[table_.position].job.options.changed_arguments());
  for (const auto& [file, hash] : record.inputs) state += hash;
  const std::scoped_lock lock(failed->mutex);
  auto& [failed_state, failure] = failed->steps[step.output.generic_string()];
  try {
    if (failed_state != state) return make_product(step);
  } catch (const Error& error) {
    failed_state = state;
    failure = failure_of(error);
  }
  return {.errors = {failure}};
}

void StepUpdater::update(const Step& step, BuildEvent& event,
                         std::vector<std::string>& strays) const {
  const std::optional<Record> old = build_.cache.find(build_.cache.name_of(step.output));
  std::vector<Path> also_read;
  for (std::size_t i = step.inputs.size(); step.is_external && old && i < old->inputs.size(); ++i)
    also_read.emplace_back(build_.cache.path_of(old->inputs[i].first));
  const Record record = record_of(step, also_read);
  event.reason = why_stale(old, record);
  if (!event.reason.empty()) {
    event.kind = BuildEvent::Kind::kMade;
    event.output = step.output.generic_string();
  }
  try {
    if (!event.reason.empty() && !(build_.options.check && (old || step.is_external)))
      remake(step, old, record, event, strays);
  } catch (const Error& error) {
    event.errors.push_back(failure_of(error));
  }
  // The old files stay this table's, so that the tables which it feeds go on reading them.
  if (old && (event.reason.empty() || build_.options.check || !event.errors.empty()))
    claim_outputs(step, *old);
}

void StepUpdater::remake(const Step& step, const std::optional<Record>& old, Record record,
                         BuildEvent& event, std::vector<std::string>& strays) const {
  BuildCache& cache = build_.cache;
  const std::string name = cache.name_of(step.output);
  Product product = make_unless_hopeless(step, record);
  if (step.is_external) {  // Its own inputs keep the hashes that they had when it began.
    record.inputs.resize(step.inputs.size());
    append(record.inputs, record_of({}, product.also_read).inputs);
  }
  event.warnings = std::move(product.warnings);
  event.errors = std::move(product.errors);
  if (!event.errors.empty()) return;
  build_.ledger.admit(step, product.files, table_);
  BuildCache::Hashes changed;
  std::erase_if(product.files, [&](const OutputFile& file) {
    const auto& output =
        record.outputs.emplace_back(cache.name_of(file.path), content_hash(file.bytes));
    if (cache.hash_of(output.first) == output.second) return true;
    changed.push_back(output);
    return false;
  });
  if (build_.options
          .check) {  // In a fresh clone there are no records, and the bytes alone can tell.
    if (changed.empty()) event.kind = BuildEvent::Kind::kFresh;
    return;
  }

  write(step, product.files, event);
  for (const auto& [file, hash] : changed) cache.note_written(file, hash);
  for (const auto& [file, hash] : old.value_or(Record{}).outputs) {
    if (std::ranges::count(record.outputs, file, &BuildCache::Hashes::value_type::first) == 0)
      strays.push_back(cache.store_stray(name, file, hash));
  }
  cache.store(name, std::move(record));
}

}  // namespace palkiln
