#include "palkiln/project/step_updater.h"

#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/core.h"

namespace palkiln {
namespace {

std::string palette_hash(const std::optional<LoadedPalette>& loaded, std::string_view epoch) {
  if (!loaded) return {};
  const Palette& palette = loaded->palette;
  std::string text = fmt::format("{} {} {} {}", epoch, as_text(encode_palette(palette, "act")),
                                 palette.excluded.to_string(), palette.fullbright.to_string());
  text += fmt::format(" {};{};{} ", palette.reserved.to_string(), palette.spare.to_string(),
                      palette.shadow_hue.value_or(-1));
  for (const Ramp& ramp : palette.ramps) {
    text += fmt::format("{} {} {} {} ", ramp.name, ramp.first, ramp.length, ramp.cycle);
    for (const Srgb8 stop : ramp.stops) text += to_hex(stop);
    if (!ramp.shape) continue;
    const auto [first, last] = ramp.shape->lightness.value_or(std::pair(0.0, 0.0));
    text += fmt::format("{} {} {} {} ", to_hex(ramp.shape->color), first, last,
                        ramp.shape->hue_shift.value_or(360));
  }
  for (const std::string& label : loaded->labels) text += label + ',';
  return content_hash(as_bytes(text));
}

}  // namespace

StepUpdater::StepUpdater(const Build& build, Ledger::Owner owner, const Plan& plan,
                         std::chrono::system_clock::time_point planned_at)
    : build_(build),
      owner_(owner),
      common_{std::string(version()), plan.fingerprint, palette_hash(plan.palette, build.epoch)},
      planned_at_(planned_at) {}

void StepUpdater::add_inputs(std::span<const Path> inputs, Record& record) const {
  for (const Path& input : inputs) {
    const std::string name = build_.cache.name_of(input);
    record.inputs.emplace_back(name, build_.cache.hash_of(name));
  }
}

// The record that the step would get now, without its outputs. If another program makes the step,
// only the `old` record knows which further files that program read.
BuildCache::Record StepUpdater::present_record(const Step& step,
                                               const std::optional<Record>& old) const {
  Record record = common_;
  record.settings += step.variant;
  add_inputs(step.inputs, record);
  for (std::size_t i = step.inputs.size(); !step.program.empty() && old && i < old->inputs.size();
       ++i)
    record.inputs.emplace_back(old->inputs[i].first, build_.cache.hash_of(old->inputs[i].first));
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
    const bool is_same_input =
        was != old->inputs.end() && is != now.inputs.end() && was->first == is->first;
    return is_same_input ? is->first + " changed" : "its list of inputs changed";
  }
  for (const auto& [name, hash] : old->outputs) {
    const std::string found = build_.cache.hash_of(name);
    if (found != hash) return name + (found.empty() ? " is missing" : " is not as it was written");
  }
  return {};
}

Product StepUpdater::make_unless_failed_before(const Step& step, const Record& record) const {
  FailedSteps* failed = !step.program.empty() ? build_.options.failed_steps.get() : nullptr;
  if (failed == nullptr) return make_product(step);
  std::string state = record.settings + step.program;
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

// True if an input was saved while its step was under way, so that `hash` may not be of what the
// step read. The file's time catches what the hash cannot: a save that was undone again, and a save
// between planning and hashing.
bool StepUpdater::was_saved_meanwhile(const std::string& name, const std::string& hash) const {
  const std::chrono::nanoseconds changed(
      file_status(build_.cache.path_of(name)).value_or(FileStatus{}).changed_ns);
  return (changed > planned_at_.time_since_epoch() &&
          changed <= std::chrono::system_clock::now().time_since_epoch()) ||
         build_.cache.hash_of(name) != hash;
}

void StepUpdater::remake(const Step& step, Record record, BuildEvent& event) const {
  BuildCache& cache = build_.cache;
  Product product = make_unless_failed_before(step, record);
  event.warnings = std::move(product.warnings);
  event.errors = std::move(product.errors);
  if (!event.errors.empty()) return;

  record.inputs.resize(step.inputs.size());
  add_inputs(product.also_read, record);
  for (auto& [name, hash] : record.inputs) {
    if (was_saved_meanwhile(name, hash))
      hash = "unknown";  // So that the next build runs the step again.
  }
  for (const OutputFile& file : product.files)
    record.outputs.emplace_back(cache.name_of(file.path), content_hash(file.bytes));
  const std::size_t changed =
      build_.ledger.write(step, std::move(product.files), owner_, event.warnings);
  if (build_.options.check) {
    if (changed == 0) event.kind = BuildEvent::Kind::kFresh;
    return;
  }
  event.files_written = changed;
  for (const auto& [name, hash] : record.outputs) cache.note_written(name, hash);
  cache.store(cache.name_of(step.output), std::move(record));
}

bool StepUpdater::is_fresh(const Step& step) const {
  const std::optional<Record> old = build_.cache.find(build_.cache.name_of(step.output));
  return why_stale(old, present_record(step, old)).empty();
}

BuildEvent StepUpdater::update(const Step& step) const {
  BuildEvent event;
  const std::optional<Record> old = build_.cache.find(build_.cache.name_of(step.output));
  try {
    Record record = present_record(step, old);
    event.reason = why_stale(old, record);
    if (!event.reason.empty()) {
      event.kind = BuildEvent::Kind::kMade;
      event.output = step.output.generic_string();
      // Without a record, as in a fresh clone, only the bytes can tell `--check` what is stale.
      if (!build_.options.check || (!old && step.program.empty()))
        remake(step, std::move(record), event);
    }
  } catch (const Error& error) {
    event.errors.push_back(failure_of(error));
  }
  // A plan does not know how many pages an atlas has, or what frames Blender makes. So a step that
  // was not made in this build claims the outputs that its old record lists.
  const bool is_as_recorded = event.reason.empty() || build_.options.check || !event.errors.empty();
  try {
    if (old && is_as_recorded && (old->outputs.size() > 1 || !step.program.empty())) {
      for (const auto& [name, hash] : old->outputs)
        build_.ledger.claim(build_.cache.path_of(name), owner_);
    }
  } catch (const Conflict& conflict) {
    if (event.errors.empty()) event.errors.push_back(failure_of(conflict));
  }
  if (!event.errors.empty()) event.kind = BuildEvent::Kind::kFailed;
  return event;
}

}  // namespace palkiln
