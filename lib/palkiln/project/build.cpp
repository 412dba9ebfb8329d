#include "palkiln/project/build.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "palkiln/base/checksum.h"
#include "palkiln/base/context.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/base/version.h"
#include "palkiln/platform/file_lock.h"
#include "palkiln/platform/files.h"
#include "palkiln/project/build_cache.h"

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

// What became of a step, or of an output whose sources are gone.
struct Event {
  enum class Kind { kFresh, kMade, kRemoved, kFailed };

  Kind kind = Kind::kFresh;
  std::string output;
  std::string reason;
  std::size_t files_written = 0;
  WarningList warnings;
  std::vector<Failure> errors;
};

class Builder {
 public:
  Builder(const Project& project, const BuildOptions& options)
      : project_(project), options_(options), cache_(project.file) {}

  BuildOutcome run() {
    // Whatever can be planned is, so that clashes come to light before anything is written.
    std::vector<std::optional<Plan>> plans;
    for (const ProjectTable& table : project_.tables)
      plans.push_back(table.reads_outputs ? std::nullopt : plan_table(table));
    for (std::size_t i = 0; i < plans.size() && !has_clash_; ++i) {
      const ProjectTable& table = project_.tables[i];
      if (table.reads_outputs) {
        remove_orphans();
        plans[i] = plan_table(table);
      }
      if (const std::optional<Plan> planned = std::exchange(plans[i], {}))
        run_table(table, *planned);
    }
    if (!has_clash_) remove_orphans();
    try {
      if (!options_.check) cache_.save();
    } catch (const Error& error) {
      outcome_.warnings.push_back({Warning::Kind::kSystem, error.what()});
    }
    return finish();
  }

 private:
  std::optional<Plan> plan_table(const ProjectTable& table) {
    const std::string place = fmt::format("{}: line {}", project_.file.string(), table.line);
    try {
      Plan planned = table.plan();
      check_plan(planned, [&](const Path& output) {
        const auto [owner, is_new] = owners_.emplace(cache_.name_of(output), &table);
        if (is_new || owner->second == &table) return;
        has_clash_ = true;
        throw Error("{} is also the output of the table on line {}", output.string(),
                    owner->second->line);
      });
      if (planned.palette) add_once(palettes_, planned.palette->describe());
      for (const Warning& warning : planned.warnings) add_once(outcome_.warnings, warning);
      note_sources_seen(table);
      return planned;
    } catch (const NoPictures& error) {
      note_sources_seen(table);
      outcome_.warnings.push_back({Warning::Kind::kLeftOut, error.what(), place});
    } catch (const Error& error) {
      // A broken palette would otherwise be reported for each table.
      if (failures_.insert(error.what()).second) outcome_.errors.push_back({error.what(), place});
      ++outcome_.failed;
    }
    return std::nullopt;
  }

  // A folder that is missing altogether was more likely renamed, or not mounted, than emptied.
  void note_sources_seen(const ProjectTable& table) {
    const auto is_missing = [](const Path& input) {
      return !file_status(is_single_file(input) ? input : search_root(input));
    };
    const Option* inputs = table.options.find("input");
    if (inputs == nullptr || std::ranges::none_of(inputs->get(), is_missing))
      swept_outputs_.push_back(table.output);
  }

  // All of a table's options in one text. The palette and a batch's inputs are left out, since a
  // build follows those by their contents.
  std::string settings_of(const ProjectTable& table, const Plan& planned) const {
    std::string text = table.kind;
    for (const Option& option : table.options) {
      if (option.name == "palette" || (option.name == "input" && planned.batch_output)) continue;
      for (std::string value : option.get()) {
        if (option.is_path() && !is_built_in_palette(value)) value = cache_.name_of(value);
        text += fmt::format("\n{} {} {}", option.name, value.size(), value);
      }
    }
    return text;
  }

  template <class Item>
  static void add_once(std::vector<Item>& list, const Item& text) {
    if (std::ranges::count(list, text) == 0) list.push_back(text);
  }

  void run_table(const ProjectTable& table, const Plan& planned) {
    const Record recipe{std::string(version()), content_hash(as_bytes(settings_of(table, planned))),
                        palette_hash(planned.palette), planned.batch_output.has_value()};
    std::vector<Event> events(planned.size);
    std::mutex mutex;
    std::size_t done = 0;
    parallel_for(planned.size, [&](std::size_t i) {
      try {
        update(planned.step(i), recipe, events[i]);
      } catch (const Error& error) {
        events[i].errors.push_back(failure_of(error));
      }
      if (!events[i].errors.empty()) events[i].kind = Event::Kind::kFailed;
      const std::scoped_lock lock(mutex);
      if (options_.on_progress) options_.on_progress(++done, planned.size);
    });
    for (Event& event : events) note(std::move(event));
  }

  // Empty if the step is fresh.
  std::string why_stale(const std::optional<Record>& old, const Record& now) {
    if (options_.force) return "--force was given";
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
      const std::string found = cache_.hash_of(name);
      if (found != hash)
        return name + (found.empty() ? " is missing" : " is not as it was written");
    }
    return {};
  }

  void update(const Step& step, Record record, Event& event) {
    const std::string name = cache_.name_of(step.output);
    for (const Path& input : step.inputs) {
      auto& [input_name, hash] = record.inputs.emplace_back(cache_.name_of(input), "");
      hash = cache_.hash_of(input_name);
    }
    const std::optional<Record> old = cache_.find(name);
    event.reason = why_stale(old, record);
    if (event.reason.empty()) return;
    event.kind = Event::Kind::kMade;
    event.output = step.output.string();
    if (options_.check && old) return;

    Product product = make_product(step);
    event.warnings = std::move(product.warnings);
    event.errors = std::move(product.errors);
    if (!event.errors.empty()) return;
    for (const OutputFile& file : product.files) {
      const auto& [file_name, hash] =
          record.outputs.emplace_back(cache_.name_of(file.path), content_hash(file.bytes));
      if (cache_.hash_of(file_name) == hash) continue;
      ++event.files_written;
      if (options_.check) continue;
      in_context(file.path.string(), [&] { write_file_atomically(file.path, file.bytes); });
      cache_.note_written(file_name, hash);
    }
    if (options_.check) {  // In a fresh clone there are no records, and the bytes alone can tell.
      if (std::exchange(event.files_written, 0) == 0) event.kind = Event::Kind::kFresh;
      return;
    }
    for (const auto& [file_name, hash] : old.value_or(Record{}).outputs) {
      if (std::ranges::count(record.outputs, file_name, &BuildCache::Hashes::value_type::first) ==
          0)
        remove_if_ours(file_name, hash);
    }
    cache_.store(name, std::move(record));
  }

  bool remove_if_ours(const std::string& name, const std::string& hash) {
    if (cache_.hash_of(name) != hash) return false;
    if (!options_.check) in_context(name, [&] { remove_file(cache_.path_of(name)); });
    return true;
  }

  void remove_orphans() {
    std::vector<std::string> names = cache_.recorded_names();
    std::erase_if(names, [&](const std::string& name) { return owners_.contains(name); });
    std::ranges::sort(names);
    for (const std::string& name : names) {
      const auto holds_it = [&](const Path& output) {
        return is_within(cache_.path_of(name), output);
      };
      if (std::ranges::none_of(swept_outputs_, holds_it)) continue;
      const Record record = cache_.find(name).value_or(Record{});
      const auto exists = [&](const auto& input) {
        return file_status(cache_.path_of(input.first)).has_value();
      };
      const std::size_t sources = record.is_one_of_batch ? 1 : record.inputs.size();
      if (record.inputs.empty() ||
          std::ranges::any_of(std::span(record.inputs).first(sources), exists))
        continue;
      try {
        for (const auto& [output, hash] : record.outputs) {
          if (remove_if_ours(output, hash))
            note({Event::Kind::kRemoved, cache_.path_of(output),
                  record.inputs[0].first + " is gone"});
        }
        cache_.erase(name);
      } catch (const Error& error) {
        note({.kind = Event::Kind::kFailed, .errors = {failure_of(error)}});
      }
    }
  }

  void note(Event event) {
    std::ranges::move(event.warnings, std::back_inserter(outcome_.warnings));
    std::ranges::move(event.errors, std::back_inserter(outcome_.errors));
    files_written_ += event.files_written;
    fresh_ += event.kind == Event::Kind::kFresh ? 1 : 0;
    outcome_.failed += event.kind == Event::Kind::kFailed ? 1 : 0;
    if (event.kind != Event::Kind::kMade && event.kind != Event::Kind::kRemoved) return;

    const bool is_removal = event.kind == Event::Kind::kRemoved;
    ++outcome_.done;
    (is_removal ? outcome_.removed : outcome_.made).emplace_back(event.output);
    (is_removal ? removed_ : made_)
        .emplace_back(Json::Object{{"output", event.output}, {"reason", event.reason}});
    if (options_.check) {
      outcome_.errors.push_back({"it is stale: " + event.reason, event.output});
    } else if (options_.explain) {
      outcome_.text += printable(fmt::format("{} {}: {}", is_removal ? "removed" : "made",
                                             event.output, event.reason)) +
                       '\n';
    }
  }

  BuildOutcome finish() {
    std::string& summary = outcome_.summary;
    summary = options_.check ? fmt::format("{} stale", outcome_.done)
                             : fmt::format("made {} ({} changed)", made_.size(),
                                           count_of(files_written_, "file"));
    if (!removed_.empty() && !options_.check)
      summary += fmt::format(", removed {}", removed_.size());
    summary += fmt::format(", {} up to date", fresh_);
    if (outcome_.failed != 0) summary += fmt::format(", {} failed", outcome_.failed);
    for (const std::string& palette : palettes_) summary += "; " + palette;
    outcome_.figures = {{"made", made_},
                        {"removed", removed_},
                        {"written", files_written_},
                        {"up_to_date", fresh_},
                        {"failed", outcome_.failed}};
    return std::move(outcome_);
  }

  const Project& project_;
  const BuildOptions& options_;
  BuildCache cache_;
  std::unordered_map<std::string, const ProjectTable*> owners_;  // Of each planned output.
  std::unordered_set<std::string> failures_;
  std::vector<Path> swept_outputs_;  // Of the tables that could look for their sources.
  bool has_clash_ = false;

  BuildOutcome outcome_;
  Json::Array made_, removed_;
  std::size_t files_written_ = 0, fresh_ = 0;
  std::vector<std::string> palettes_;
};

}  // namespace

BuildOutcome build(const Project& project, const BuildOptions& options) {
  FileLock lock;
  std::string trouble;
  try {
    const Path path = BuildCache::folder_for(project.file) / "lock";
    if (!options.check) in_context(path.string(), [&] { lock = lock_file(path); });
  } catch (const Error& error) {
    trouble = error.what();  // The outputs may well be somewhere that can be written.
  }
  BuildOutcome outcome = Builder(project, options).run();
  if (!trouble.empty()) outcome.warnings.push_back({Warning::Kind::kSystem, trouble});
  return outcome;
}

}  // namespace palkiln
