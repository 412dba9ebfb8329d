#include "palkiln/plan/ledger.h"

#include <map>
#include <tuple>

#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/plan/project_files.h"

namespace palkiln {
namespace {

[[noreturn]] void refuse_to_replace(const Path& input, const Path& output) {
  throw Conflict(
      "{}: an output would replace this input, by writing {}; choose another output, or remove the "
      "file if it is an old output",
      input.generic_string(), output.generic_string());
}

// `what` is "file" or "lock".
[[noreturn]] void refuse_project_file(const Path& output, std::string_view what) {
  throw Conflict("{}: an output would replace the project {}; choose another output",
                 output.generic_string(), what);
}

// One error for a folder that cannot be, rather than one for each file.
void check_folder(const Plan& plan) {
  if (!plan.batch_output || plan.size < 2 || plan.step(0).output == *plan.batch_output) return;
  if (const auto status = file_status(*plan.batch_output); status && !status->is_folder)
    throw Error("{}: this is a file, and the outputs need a folder",
                plan.batch_output->generic_string());
}

std::vector<Path> outputs_of(const Step& step) {
  std::vector<Path> outputs = step.also_writes;
  if (!step.output.empty() && !is_standard_stream(step.output))
    outputs.insert(outputs.begin(), step.output);
  return outputs;
}

}  // namespace

Ledger::Ledger(Options options)
    : options_(std::move(options)),
      records_(options_.project_file,
               options_.named_output.empty() ? "" : paths_.of(options_.named_output)) {}

Ledger::Survey Ledger::survey(std::span<const Plan> plans, Owner owner) {
  Survey found;
  const bool is_project = !options_.project_file.empty();
  std::map<FileIdentity, Path> in_the_way;  // By identity, since hard links are one file.
  for (const Plan& plan : plans) {
    check_folder(plan);
    const bool is_new_folder = plan.batch_output && !file_status(paths_.of(*plan.batch_output));
    for (std::size_t i = 0; i < plan.size; ++i) {
      Step step = plan.step(i);
      for (const Path& output : outputs_of(step)) {
        const Claim& claim = found.claims.emplace_back(
            Claim{paths_.of(output), output.generic_string(), owner, step.source()});
        if (is_new_folder && plan.pictures && i < plan.pictures->size()) continue;
        check_is_no_project_file(output, claim.path);
        if (const auto old = file_status(claim.path); old && old->is_regular)
          in_the_way.emplace(old->identity, output);
      }
      append(found.may_write, std::move(step.may_write));
      for (std::size_t n = 0; is_project && n < step.inputs.size(); ++n)
        found.inputs.push_back(paths_.of(step.inputs[n]));
    }
  }
  if (in_the_way.empty()) return found;

  const auto output_over = [&](const Path& input) {
    const auto status = is_standard_stream(input) ? std::nullopt : file_status(input);
    return status ? in_the_way.find(status->identity) : in_the_way.end();
  };
  const auto check = [&](const Path& input) {
    if (const auto over = output_over(input); over != in_the_way.end())
      found.overlaps.push_back({input, over->second});
  };
  if (const auto over = output_over(options_.project_file); over != in_the_way.end())
    refuse_project_file(over->second, "file");
  for (const Plan& plan : plans) {
    if (plan.palette && plan.palette->file) check(*plan.palette->file);
    for (std::size_t i = 0; i < plan.size; ++i) std::ranges::for_each(plan.step(i).inputs, check);
  }
  return found;
}

// Which of `paths` hold the very bytes that the plans would write there.
std::set<std::string> Ledger::files_unchanged_by(std::span<const Plan> plans,
                                                 const std::set<std::string>& paths) {
  std::set<std::string> unchanged;
  const auto is_asked_for = [&](const Path& output) { return paths.contains(paths_.of(output)); };
  for (const Plan& plan : plans) {
    parallel_for(plan.size, [&](std::size_t i) {
      const Step step = plan.step(i);
      if (std::ranges::none_of(outputs_of(step), is_asked_for)) return;
      for (const OutputFile& file : make_product(step).files) {
        if (!is_asked_for(file.path) || hash_file(file.path) != content_hash(file.bytes)) continue;
        const std::scoped_lock lock(mutex_);
        unchanged.insert(paths_.of(file.path));
      }
    });
  }
  return unchanged;
}

std::vector<Plan> Ledger::enter(const Planner& planner, PlanContext context, Owner owner) {
  std::vector<Plan> plans = planner(context);
  Survey found = survey(plans, owner);
  if (const std::vector<Overlap> overlaps = found.overlaps; !overlaps.empty()) {
    std::set<std::string> hidden, unrecorded;
    for (const Path& path : found.may_write) hidden.insert(paths_.of(path));
    for (const Overlap& overlap : overlaps) {
      const std::string& path = *hidden.insert(paths_.of(overlap.input)).first;
      if (!records_.names(path)) unrecorded.insert(path);
    }
    context.selection.is_hidden = [this, hidden,
                                   before = context.selection.is_hidden](const Path& path) {
      return hidden.contains(paths_.of(path)) || (before && before(path));
    };
    try {
      plans = planner(context);
      found = survey(plans, owner);
    } catch (const NoPictures&) {
      refuse_to_replace(overlaps[0].input, overlaps[0].output);
    }
    if (!found.overlaps.empty())
      refuse_to_replace(found.overlaps[0].input, found.overlaps[0].output);
    const std::set<std::string> unchanged = files_unchanged_by(plans, unrecorded);
    for (const auto& [input, output] : overlaps) {
      const std::string path = paths_.of(input);
      if (unrecorded.contains(path) && !unchanged.contains(path)) refuse_to_replace(input, output);
    }
  }
  for (; !found.claims.empty(); found.claims.pop_front()) take(std::move(found.claims.front()));
  for (std::string& input : found.inputs) inputs_.insert(std::move(input));
  return plans;
}

void Ledger::take(Claim claim) {
  const std::scoped_lock lock(mutex_);
  if (const std::string_view folder = folder_part(claim.path); !folders_.contains(folder))
    folders_.emplace(folder);
  const auto [row, is_new] = claims_.try_emplace(fold_case(claim.path));
  Taken& other = row->second;
  if (is_new) {
    other = {claim.owner, std::move(claim.source), claim.path == row->first ? "" : claim.path};
    return;
  }
  const std::string& other_path = other.real_path(row->first);
  const bool is_alike = other_path == claim.path;
  if (other.owner == claim.owner && is_alike && claim.source.empty()) return;
  // The other path is shown from the same folder as this one, where that can be told.
  const std::size_t hidden =
      claim.path.ends_with(claim.shown) ? claim.path.size() - claim.shown.size() : 0;
  const std::string aside =
      is_alike ? ""
               : fmt::format(" ({} differs only in letter case)",
                             other_path.substr(std::min(hidden, other_path.size())));
  if (other.owner != claim.owner)
    throw Conflict("{} is also the output of the table on line {}{}", claim.shown, other.owner.line,
                   aside);
  throw Conflict("{} and {} would both be written to {}{}; rename one, or convert them separately",
                 other.source, claim.source.empty() ? "another file" : claim.source, claim.shown,
                 aside);
}

void Ledger::claim(const Path& output, Owner owner) {
  take({paths_.of(output), output.generic_string(), owner});
}

std::optional<Ledger::Owner> Ledger::owner_of(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto found = claims_.find(fold_case(path));
  if (found == claims_.end() || !is_same_file(found->second.real_path(found->first), path))
    return std::nullopt;
  return found->second.owner;
}

void Ledger::check_is_no_input(const Step& step, const OutputFile& file,
                               const std::string& path) const {
  if (inputs_.contains(path)) refuse_to_replace(file.path, file.path);
  for (const Path& input : step.inputs) {
    if (is_same_file(input, path)) refuse_to_replace(input, file.path);
  }
}

// Either of the two paths may be the one with the telling name, if the output is a link.
void Ledger::check_is_no_project_file(const Path& output, const std::string& path) const {
  // A batch has too many files to look beside each of them.
  const auto is_suspect = [](const Path& file) {
    return has_word(".toml .lock", extension_of(file));
  };
  if (!is_suspect(output) && !is_suspect(path) && output != options_.named_output) return;
  const bool is_own_lock = !options_.project_file.empty() &&
                           real_path(lock_of(options_.project_file)) == real_path(output);
  if (is_own_lock || is_project_lock(output) || is_project_lock(path))
    refuse_project_file(output, "lock");
  if (is_project_file(output) || is_project_file(path)) refuse_project_file(output, "file");
}

Path keep_copy(const Path& file, ByteView contents, const Path& beside) {
  Path copy = state_folder(beside.parent_path()) / "replaced" /
              content_hash(contents).substr(0, 8) / file.filename();
  in_context(
      fmt::format("{}: keeping a copy of it as {}", file.generic_string(), copy.generic_string()),
      [&] { write_file_atomically(copy, contents); });
  return copy;
}

Warning Ledger::set_aside(const Path& file) const {
  const Path copy =
      keep_copy(file, in_context(file.generic_string(), [&] { return read_file(file); }),
                options_.project_file.empty() ? file : options_.project_file);
  return {Warning::Kind::kChanged,
          "it replaced a file that palkiln had no record of writing, which is kept as " +
              copy.generic_string(),
          file.generic_string()};
}

std::size_t Ledger::write(const Step& step, std::vector<OutputFile> files, Owner owner,
                          Warnings& warnings) {
  struct Change {
    Path shown;
    std::string path, hash, old_hash;
  };
  const std::string cut_from =
      step.is_part && options_.project_file.empty() ? source_key(step) : "";
  std::vector<Change> changes;
  std::erase_if(files, [&](const OutputFile& file) {
    if (is_standard_stream(file.path)) return false;
    Change change{file.path, paths_.of(file.path), content_hash(file.bytes)};
    const bool is_planned =
        file.path == step.output || std::ranges::count(step.also_writes, file.path) != 0;
    if (!is_planned) {
      check_is_no_project_file(file.path, change.path);
      take({change.path, file.path.generic_string(), owner});
    }
    const FileStatus old = file_status(change.path).value_or(FileStatus{.is_regular = true});
    if (!old.is_regular) return false;  // A device or a pipe, which holds nothing.
    if (old.size > 0 && file.path != options_.named_output) {
      if (!is_planned) check_is_no_input(step, file, change.path);
      change.old_hash = hash_file(file.path);
    }
    if (change.old_hash != change.hash) {
      changes.push_back(std::move(change));
      return false;
    }
    if (!options_.is_dry &&
        (!records_.holds(change.path, change.hash) || records_.cut_from(change.path) != cut_from)) {
      records_.announce(change.path, change.hash, cut_from);
      records_.note(change.path, change.hash);
    }
    return true;
  });
  if (options_.is_dry) return files.size();

  for (const Change& change : changes) {
    if (!change.old_hash.empty() && !records_.holds(change.path, change.old_hash))
      warnings.push_back(set_aside(change.shown));
    records_.announce(change.path, change.hash, cut_from);
  }
  write_files_together(files);
  for (const Change& change : changes) records_.note(change.path, change.hash);
  return files.size();
}

// One name for a picture's file, or its lump in an archive, from any working folder.
std::string Ledger::source_key(const Step& step) {
  return paths_.of(step.inputs.at(0)) + (step.member.empty() ? "" : '/' + step.member);
}

std::vector<Ledger::Leftover> Ledger::find_leftovers(const Plan& plan) {
  if (!plan.pictures) return {};
  // Only outputs in one folder and of one format take each other's place.
  const auto family_of = [](const std::string& source, const std::string& path) {
    return std::tuple(source, std::string(folder_part(path)), extension_of(path));
  };
  std::map<decltype(family_of("", "")), Leftover> families;
  for (const std::string& folder : folders_) {
    for (const std::string& path : records_.parts_in(folder)) {
      if (!owner_of(path) && file_status(path))
        families[family_of(records_.cut_from(path), path)].files.emplace_back(path);
    }
  }
  if (families.empty()) return {};

  std::unordered_set<std::string> inputs;
  for (std::size_t i = 0; i < plan.size; ++i) {
    const Step step = plan.step(i);
    for (const Path& input : step.inputs) inputs.insert(paths_.of(input));
    if (i >= plan.pictures->size()) continue;
    const auto family = families.find(family_of(source_key(step), paths_.of(step.output)));
    if (family == families.end()) continue;
    family->second.steps.push_back(i);
  }
  if (plan.palette && plan.palette->file) inputs.insert(paths_.of(*plan.palette->file));

  std::vector<Leftover> leftovers;
  for (auto& [family, leftover] : families) {
    if (leftover.steps.empty()) continue;
    std::erase_if(leftover.files,
                  [&](const Path& file) { return inputs.contains(paths_.of(file)); });
    const Step step = plan.step(leftover.steps[0]);
    leftover.source = step.source();
    // An output that is a link lies in another folder than it seems to.
    if (const Path folder = step.output.parent_path();
        is_same_file(folder / ".", std::get<1>(family))) {
      for (Path& file : leftover.files) file = folder / file.filename();
    }
    leftovers.push_back(std::move(leftover));
  }
  return leftovers;
}

bool Ledger::remove_if_as_written(const Path& file) {
  if (!records_.holds(paths_.of(file), hash_file(file))) return false;
  if (!options_.is_dry) in_context(file.generic_string(), [&] { remove_file(file); });
  return true;
}

std::map<Path, Path> Ledger::revise(std::span<const OutputFile> files, const Path& project_file,
                                    const std::map<Path, Bytes>& ours) {
  std::map<Path, Path> copies;
  std::vector<OutputFile> changes;
  for (const OutputFile& file : files) {
    const Bytes old = !file_status(file.path) ? Bytes()
                                              : in_context(file.path.generic_string(),
                                                           [&] { return read_file(file.path); });
    if (old == file.bytes) continue;
    const bool is_ours = file.path == lock_of(project_file) ||
                         (ours.contains(file.path) && ours.at(file.path) == old);
    if (!old.empty() && !is_ours) copies[file.path] = keep_copy(file.path, old, project_file);
    changes.push_back(file);
  }
  write_files_together(changes);
  return copies;
}

void Ledger::close() {
  if (options_.is_dry) return;
  for (const std::string& folder : folders_) remove_dead_temporaries(folder);
  records_.save();
}

}  // namespace palkiln
