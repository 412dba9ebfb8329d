#include "palkiln/project/planner.h"

#include "palkiln/base/lists.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/plan/material_names.h"

namespace palkiln {
namespace {

bool lies_in(const std::string& path, const std::string& place) {
  return (path + '/').starts_with(place + '/');
}

std::vector<std::string> ties_in(const Settings& settings, bool are_inherited) {
  std::vector<std::string> ties;
  for (const Setting& setting : settings) {
    if (setting.name == "material" && setting.is_inherited == are_inherited)
      append(ties, setting.values);
  }
  return ties;
}

}  // namespace

ProjectPlanner::ProjectPlanner(const Project& project, Options options)
    : project_(project),
      options_(std::move(options)),
      cache_(project.file),
      ledger_({.project_file = project.file, .is_dry = options_.is_dry}),
      palettes_(project, cache_, options_.answers,
                [this](const Path& path) {
                  return ledger_.owner_of(ledger_.paths().of(path)).has_value();
                }),
      outputs_(project.tables, ledger_.paths()) {
  named_ = {ledger_.paths().of(project.file.parent_path() / ".")};
  for (const ProjectTable& table : project.tables) {
    for (const Path& source : table.sources) {
      const Path start = is_single_file(source) ? source : search_root(source);
      const std::string real = ledger_.paths().of(start);
      if (outputs_.around(start).empty() && named_.insert(real).second) inherit_outputs(real);
    }
  }
}

// `source` is a file or folder that a table reads and no table makes. If a deleted table made it,
// some of that table's outputs must stay: the files that the last build read, and all the pictures
// if the folder holds nothing but outputs.
void ProjectPlanner::inherit_outputs(const std::string& source) {
  if (!is_folder(source)) {
    inherited_.insert(source);
    return;
  }
  // The cache's record for the project file lists where the tables wrote before. Without that
  // record, any folder may have been an output.
  const std::optional<BuildCache::Record> former = cache_.find(cache_.name_of(project_.file));
  if (former && std::ranges::none_of(former->outputs, [&](const auto& output) {
        return lies_in(source, ledger_.paths().of(cache_.path_of(output.first)));
      }))
    return;
  std::vector<std::string> paths = ledger_.records().paths();
  std::erase_if(paths, [&](const std::string& path) { return !lies_in(path, source); });
  std::set<Path> folders = {source};
  for (const Path path : paths) folders.insert(path.parent_path());
  bool has_only_outputs = true;
  for (const Path& folder : folders) {
    for (const FolderEntry& entry :
         is_folder(folder) ? list_folder(folder) : std::vector<FolderEntry>())
      has_only_outputs &= entry.is_folder || entry.name.starts_with('.') ||
                          ledger_.records().names((folder / entry.name).generic_string());
  }
  const std::unordered_set<std::string> read = cache_.all_inputs();
  for (const std::string& path : paths) {
    if ((has_only_outputs && has_picture_extension(path)) ||
        read.contains(cache_.name_of(path_for_user(path))))
      inherited_.insert(path);
  }
}

std::string ProjectPlanner::where(std::size_t table) const {
  return fmt::format("{}: line {}", project_.file.generic_string(), project_.tables[table].line);
}

Path ProjectPlanner::path_for_user(const std::string& path) {
  const Path folder = project_.file.parent_path();
  const Path relative = path_from(ledger_.paths().of(folder / "."), path);
  return *relative.begin() == ".." ? Path(path) : folder / relative;
}

bool ProjectPlanner::is_left_over(const std::string& path) {
  return ledger_.records().names(path) &&
         (!outputs_.around(path).empty() || !inherited_.contains(path)) &&
         ledger_.records().holds(path, cache_.hash_of(cache_.name_of(path_for_user(path))));
}

// True if the table's search for inputs must pass over `path`. A search finds only the user's own
// files, and the files that the table's feeders make in this build.
bool ProjectPlanner::is_hidden(std::size_t table, const Path& path) {
  const ProjectTable& reader = project_.tables[table];
  for (const std::size_t writer : outputs_.at(path)) {
    if (writer != table && !reader.job.reads_whole_folders) return true;
  }
  const std::string real = ledger_.paths().of(path);
  const std::optional<Ledger::Owner> maker = ledger_.owner_of(real);
  return maker ? !std::ranges::binary_search(reader.feeders, maker->position) : is_left_over(real);
}

bool ProjectPlanner::keep_earlier_outputs(const Step& step, std::size_t table) {
  const Ledger::Owner owner = {table, project_.tables[table].line};
  if (const auto record = cache_.find(cache_.name_of(step.output))) {
    for (const auto& [name, hash] : record->outputs) ledger_.claim(cache_.path_of(name), owner);
    return true;
  }
  // Without a record in the cache, any picture in the step's folder may be one of its outputs.
  const Path folder = step.output.parent_path();
  bool has_any = false;
  for (const FolderEntry& entry :
       is_folder(folder) ? list_folder(folder) : std::vector<FolderEntry>()) {
    const Path file = folder / entry.name;
    if (entry.is_folder || !has_picture_extension(file)) continue;
    has_any = true;
    const std::string real = ledger_.paths().of(file);
    if (ledger_.records().names(real) && !ledger_.owner_of(real)) ledger_.claim(file, owner);
  }
  return has_any;
}

PlanContext ProjectPlanner::context(std::size_t table) {
  const ProjectTable& own = project_.tables[table];
  const auto may_be_missing = [this, &own](const Path& path) {
    return options_.is_not_started ||
           (!path.has_extension() &&
            std::ranges::find_first_of(own.feeders, outputs_.around(path)) != own.feeders.end());
  };
  return {project_.file.parent_path(),
          {.is_hidden = std::bind_front(&ProjectPlanner::is_hidden, this, table),
           .may_be_missing = may_be_missing},
          palettes_.hook_for(own.job, own.kind->name != "colormap"),
          options_.on_activity,
          {},
          std::bind_front(lights_of, std::cref(project_))};
}

PlannedTable ProjectPlanner::plan_one(std::size_t table) {
  const ProjectTable& own = project_.tables[table];
  PlannedTable planned{.started = std::chrono::system_clock::now()};
  planned.plans =
      ledger_.enter(std::bind_front(plan_table, std::cref(own)), context(table), {table, own.line});
  for (Plan& plan : planned.plans)
    append(planned.warnings, about(where(table), std::move(plan.warnings)));

  Settings settings = own.settings;
  for (const Rule& rule : own.rules) append(settings, rule.settings);
  if (own.job.options.find("material") == nullptr ||
      std::ranges::count(settings, "material", &Setting::name) == 0)
    return planned;
  std::set<std::string> names;
  for (const Plan& plan : planned.plans) add_material_names(plan, names);
  materials_.insert(names.begin(), names.end());
  append(planned.warnings,
         about(where(table), warn_of_unfit_ties(ties_in(settings, false), names)));
  return planned;
}

std::vector<StaleSetting> ProjectPlanner::plan(
    const std::function<void(std::size_t, PlannedTable)>& take) {
  const std::vector<ProjectTable>& tables = project_.tables;
  std::vector<PlannedTable> planned(tables.size());
  std::vector<StaleSetting> stale;
  const auto in_table = [&](std::size_t table, const std::function<void()>& work) {
    try {
      if (!planned[table].has_failed) work();
    } catch (const Conflict& conflict) {
      throw PlacedError<Conflict>(where(table), conflict.message());
    } catch (const NoPictures& error) {
      planned[table].warnings = {{Warning::Kind::kLeftOut, error.message(), where(table)}};
    } catch (const Error& error) {
      planned[table] = {.errors = {{error.message(), where(table)}}, .has_failed = true};
    }
  };
  const auto check = [&](std::size_t i) {
    in_table(i, [&] { append(stale, palettes_.find_stale(tables[i])); });
  };
  const auto make = [&](std::size_t i) { in_table(i, [&] { planned[i] = plan_one(i); }); };

  // Every check and plan that needs no other table's output comes first, so that a stale setting or
  // a conflict stops the build before anything is written.
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const std::optional<PaletteOptions> palette = tables[i].job.palette();
    if (palette && (tables[i].feeders.empty() || outputs_.around(palette->palette).empty()))
      check(i);
  }
  for (std::size_t i = 0; i < tables.size() && stale.empty(); ++i) {
    if (tables[i].feeders.empty()) make(i);
  }
  for (std::size_t i = 0; i < tables.size() && stale.empty(); ++i) {
    for (const std::size_t feeder : tables[i].feeders)
      planned[i].has_failed |= planned[feeder].has_failed;
    if (!tables[i].feeders.empty()) check(i);
    if (!stale.empty()) break;
    if (!tables[i].feeders.empty()) make(i);
    if (i + 1 == tables.size() && std::ranges::none_of(planned, &PlannedTable::has_failed))
      append(planned[i].warnings,
             about(project_.file.generic_string(),
                   warn_of_unfit_ties(ties_in(project_.palette_settings, true), materials_)));
    name_settings(planned[i].warnings, tables[i]);
    name_settings(planned[i].errors, tables[i]);
    take(i, std::exchange(planned[i], {.has_failed = planned[i].has_failed}));
  }
  return stale;
}

}  // namespace palkiln
