#include "palkiln/plan/ledger.h"

#include <algorithm>
#include <map>

#include "palkiln/base/parallel.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {
namespace {

// One error for a folder that cannot be, rather than one for each file.
void check_folder(const Path& folder) {
  const auto status = file_status(folder);
  if (status && !status->is_folder)
    throw Error("{}: this is a file, and the outputs need a folder", folder.generic_string());
}

// Nothing can be replaced in a folder that is empty, or not there yet.
bool holds_nothing(const Path& output) { return !file_status(output) || is_empty_folder(output); }

[[noreturn]] void refuse_to_replace(const Path& input, const Step& writer) {
  throw Conflict("{}: an output would replace this input, by writing {}; choose another output",
                 input.generic_string(), writer.output.generic_string());
}

void check_is_no_drawing(const Step& step) {
  if (maker_of_file(step.output) != Maker::kSomeoneElse) return;
  throw Conflict(
      "{}: the output of {} would replace this picture, which palkiln did not write; move it, or "
      "choose another output",
      step.output.generic_string(), step.source());
}

}  // namespace

void Ledger::protect(const Path& file, const std::string& what) {
  protected_[places_.of(file)] = what;
}

Ledger::Claim& Ledger::take(const std::string& place, const Path& output, Owner owner) {
  const std::scoped_lock lock(mutex_);
  if (const auto kept = protected_.find(place); kept != protected_.end())
    throw Conflict("{}: an output would replace {}", output.generic_string(), kept->second);
  Claim& claim = claims_.try_emplace(place, Claim{owner}).first->second;
  if (claim.owner != owner)
    throw Conflict("{} is also the output of the table on line {}", output.generic_string(),
                   claim.owner.value_or(Table{}).line);

  const std::string_view stem = without_extension(place);
  if (owner && without_page_number(stem) != stem)
    numbered_stems_.emplace(without_page_number(stem));
  const std::string_view folder = std::string_view(place).substr(0, place.rfind('/') + 1);
  if (!folders_.contains(folder)) folders_.emplace(folder);
  return claim;
}

std::string Ledger::claim(const Path& output, Owner owner) {
  std::string place = places_.of(output);
  take(place, output, owner);
  return place;
}

void Ledger::release(const Path& output) {
  const std::string place = places_.of(output);
  const std::scoped_lock lock(mutex_);
  claims_.erase(place);
}

void Ledger::enter(const Plan& plan, Owner owner, const std::function<void(const Step&)>& on_step) {
  if (plan.batch_output && plan.size > 1 && plan.step(0).output != *plan.batch_output)
    check_folder(*plan.batch_output);
  const std::string folder = plan.batch_output ? places_.of(*plan.batch_output) : "";
  const bool is_new = plan.batch_output && holds_nothing(folder);
  // By identity, since hard links, and on some systems names that differ in case, are one file.
  std::map<FileIdentity, std::size_t> replaced;
  std::vector<std::size_t> among_inputs;
  for (std::size_t i = 0; i < plan.size; ++i) {
    const Step step = plan.step(i);
    if (step.output.empty() || is_standard_stream(step.output)) continue;
    for (std::size_t n = 0; n <= step.also_writes.size(); ++n) {
      const Path& output = n == 0 ? step.output : step.also_writes[n - 1];
      const std::string place = places_.of(output);
      if (const auto other = std::exchange(take(place, output, owner).step, i)) {
        throw Conflict(
            "{} and {} would both be written to {}; rename one, or convert them separately",
            plan.step(*other).source(), step.source(), output.generic_string());
      }
      if (is_new && is_place_within(place, folder)) continue;
      if (const auto old = file_status(place); old && old->is_regular)
        replaced.emplace(old->identity, i);
    }
    if (step.risk == Step::Risk::kAmongInputs && !is_new) among_inputs.push_back(i);
    if (on_step) on_step(step);
  }
  if (replaced.empty()) return;

  const auto check = [&](const Path& input) {
    const auto status = is_standard_stream(input) ? std::nullopt : file_status(input);
    const auto found = status ? replaced.find(status->identity) : replaced.end();
    if (found != replaced.end()) refuse_to_replace(input, plan.step(found->second));
  };
  if (plan.palette && plan.palette->file) check(*plan.palette->file);
  for (std::size_t i = 0; i < plan.size; ++i) std::ranges::for_each(plan.step(i).inputs, check);
  // A project has records of what it made, and need not look at the pictures.
  if (!owner)
    parallel_for(among_inputs.size(),
                 [&](std::size_t i) { check_is_no_drawing(plan.step(among_inputs[i])); });
}

void Ledger::admit(const Step& step, std::span<const OutputFile> files, Owner owner) {
  for (const OutputFile& file : files) {
    if (file.path == step.output || std::ranges::count(step.also_writes, file.path) != 0) continue;
    const auto old = file_status(claim(file.path, owner));
    for (const Path& input : old ? step.inputs : std::vector<Path>()) {
      if (file_status(input).value_or(FileStatus{}).identity == old->identity)
        refuse_to_replace(input, step);
    }
  }
}

Ledger::Owner Ledger::owner_of(const std::string& place) {
  const std::scoped_lock lock(mutex_);
  const auto found = claims_.find(place);
  return found == claims_.end() ? std::nullopt : found->second.owner;
}

bool Ledger::has_numbered_sibling(const Path& output) {
  const std::string place = places_.of(output);
  const std::scoped_lock lock(mutex_);
  return numbered_stems_.contains(std::string(without_extension(place)));
}

void Ledger::remove_dead_temporaries() {
  for (const std::string& folder : folders_) palkiln::remove_dead_temporaries(folder);
}

}  // namespace palkiln
