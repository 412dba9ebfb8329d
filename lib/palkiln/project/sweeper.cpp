#include "palkiln/project/sweeper.h"

#include <algorithm>

#include "palkiln/base/lists.h"

namespace palkiln {

Sweeper::Sweeper(const Project& project, BuildCache& cache, Ledger& ledger, BuildLog& log,
                 bool only_reports)
    : project_(project),
      cache_(cache),
      ledger_(ledger),
      log_(log),
      only_reports_(only_reports),
      states_(project.tables.size()),
      waiting_(project.tables.size()),
      pending_(cache.recorded_names()) {
  PlaceNames& places = ledger.places();
  named_.insert(places.of(project.file.parent_path()));
  for (std::size_t i = 0; i < project.tables.size(); ++i) {
    const ProjectTable& table = project.tables[i];
    named_.insert(writers_.emplace(places.of(table.outputs[0]), i)->first);
    for (const Path& source : table.sources)
      named_.insert(places.of(is_single_file(source) ? source : search_root(source)));
  }
}

void Sweeper::note_planned(std::size_t table) {
  states_[table] = State::kPlanned;
  append(pending_, std::exchange(waiting_[table], {}));
}

void Sweeper::note_failed(std::size_t table) {
  states_[table] = State::kFailed;
  append(pending_, std::exchange(waiting_[table], {}));
}

void Sweeper::sweep() {
  std::vector<std::string> records = std::exchange(pending_, {});
  std::erase_if(records, [&](const std::string& record) { return steps_.contains(record); });
  std::ranges::sort(records);
  for (const std::string& record : records) {
    try {
      settle(record);
    } catch (const Error& error) {
      log_.note({.kind = BuildEvent::Kind::kFailed, .errors = {failure_of(error)}});
    }
  }
}

void Sweeper::settle(const std::string& name) {
  const BuildCache::Record record = cache_.find(name).value_or(BuildCache::Record{});
  const std::string step = BuildCache::step_of(name);
  bool has_writer = false;
  const bool is_held =
      any_place_above(ledger_.places().of(cache_.path_of(step)), [&](std::string_view above) {
        for (auto [writer, end] = writers_.equal_range(above); writer != end; ++writer) {
          has_writer = true;
          const State state = states_[writer->second];
          if (state == State::kWaiting) waiting_[writer->second].push_back(name);
          if (state == State::kFailed) keep_for(writer->second, record);
          if (state != State::kPlanned) return true;
        }
        return false;
      });
  if (is_held) return;
  // The table that made it may have been given another output, in the edit that broke it.
  if (const auto failed = std::ranges::find(states_, State::kFailed);
      !has_writer && failed != states_.end() && log_.has_failures())
    return keep_for(failed - states_.begin(), record);

  std::vector<std::pair<std::string, std::string>> taken_over;
  for (const auto& [file, hash] : record.outputs) {
    const std::string place = ledger_.places().of(cache_.path_of(file));
    // A file that a table still names, after the table that made it was taken out, is now the
    // user's.
    const bool is_handed_over = !has_writer && named_.contains(place);
    if (ledger_.owner_of(place)) {
      taken_over.emplace_back(file, hash);
    } else if (!is_handed_over && cache_.hash_of(file) == hash) {
      remove(file, record);
    }
  }
  cache_.erase(name);
  for (const auto& [file, hash] : taken_over)
    superseded_.push_back(cache_.store_stray(step, file, hash));
}

// The files stay the table's, so that the tables which it feeds go on reading them.
void Sweeper::keep_for(std::size_t table, const BuildCache::Record& record) {
  for (const auto& [file, hash] : record.outputs) {
    const Path path = cache_.path_of(file);
    if (!ledger_.owner_of(ledger_.places().of(path)))
      ledger_.claim(path, Ledger::Table{table, project_.tables[table].line});
  }
}

void Sweeper::remove(const std::string& name, const BuildCache::Record& record) {
  const Path path = cache_.path_of(name);
  const bool has_lost_source =
      !record.inputs.empty() && !file_status(cache_.path_of(record.inputs[0].first));
  if (!only_reports_) {
    in_context(path.generic_string(), [&] { remove_file(path); });
    Path folder = path.parent_path();
    while (!named_.contains(ledger_.places().of(folder)) && remove_empty_folder(folder))
      folder = folder.parent_path();
  }
  log_.note(
      {BuildEvent::Kind::kRemoved, path.generic_string(),
       has_lost_source ? record.inputs[0].first + " is gone" : "the project no longer makes it"});
}

void Sweeper::finish() {
  append(pending_,
         std::exchange(superseded_, {}));  // A table may have had nothing to make after all.
  sweep();
  if (log_.has_failures()) return;
  for (const std::string& record : std::exchange(superseded_, {})) cache_.erase(record);
}

}  // namespace palkiln
