#include "palkiln/project/palette_tracker.h"

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/shell.h"
#include "palkiln/sources/recipe_file.h"

namespace palkiln {
namespace {

// The command line that advice starts with. It repeats the answers given so far, because a build
// that stops to ask a question records none of them.
std::string command_with(const Answers& answers, const Path& project_file) {
  std::vector<std::string> words = {"palkiln", "build"};
  if (project_file != kProjectFileName) words.push_back(project_file.generic_string());
  for (const std::string& text : answers.map) words.insert(words.end(), {"--map", text});
  for (const std::string& text : answers.made_for) words.insert(words.end(), {"--made-for", text});
  if (answers.renumbers) words.emplace_back("--renumber");
  if (answers.keeps_indices) words.emplace_back("--keep-indices");
  return shell_line(words);
}

// The table's palette, with the settings that name ramps applied. If those settings are stale and
// fail, the palette is loaded without them.
Palette palette_of(const ProjectTable& table) try {
  return load_palette(*under_rules(table, {}).palette()).palette;
} catch (const UsageError&) {
  PaletteOptions options = *table.job.palette();
  options.cycle.reset();
  return load_palette(options).palette;
}

// True if a table makes the palette `file`, and palkiln names its ramps by their colours. The next
// run may name them otherwise. A table that starts from a palette of ramps keeps those names.
bool has_guessed_names(const Project& project, const Path& file) {
  return std::ranges::any_of(project.tables, [&](const ProjectTable& table) {
    if (std::ranges::count(table.outputs, file) == 0) return false;
    const std::optional<PaletteOptions> source = table.job.palette();
    return table.kind->name == "palette fit" || !source || palette_of(table).ramps.empty() ||
           has_guessed_names(project, source->palette);
  });
}

}  // namespace

PaletteTracker::PaletteTracker(const Project& project, BuildCache& cache, const Answers& answers,
                               std::function<bool(const Path&)> is_output)
    : project_(project),
      store_(project, cache, answers),
      shared_{project.file,        store_, cache, answers, command_with(answers, project.file),
              std::move(is_output)} {
  for (const ProjectTable& table : project.tables) {
    const std::optional<PaletteOptions> palette = table.job.palette();
    if (!palette || palette->palette.empty()) continue;
    names_.insert(name_of(*palette));
    std::vector<EntrySetting>& found = settings_[&table] = table.entry_settings;
    for (const Path& source : table.sources) {
      if (is_recipe_name(source)) append(found, entry_settings_of_recipe(source));
    }
    for (const EntrySetting& setting : found)
      shared_.places[cache.name_of(setting.file)].insert(setting.place);
  }
}

std::string PaletteTracker::name_of(const PaletteOptions& options) const {
  const Path& path = options.palette;
  return (is_built_in_palette(path) ? path.generic_string() : shared_.cache.name_of(path)) +
         (options.read.number != 0 ? fmt::format(" #{}", options.read.number) : "");
}

// Tables may give one palette different keys and fullbrights. The state has the first table's, plus
// the fullbrights of all the palette's colormaps.
PaletteState PaletteTracker::load_state(const std::string& name,
                                        IndexSet& colormap_fullbrights) const {
  std::optional<Palette> palette;
  Path file;
  for (const auto& [table, settings] : settings_) {
    const bool is_colormap = table->kind->name == "colormap";
    if (name_of(*table->job.palette()) != name || (palette && !is_colormap)) continue;
    const Palette own = palette_of(*table);
    if (!palette) std::tie(palette, file) = std::tuple(own, table->job.palette()->palette);
    if (is_colormap) colormap_fullbrights = colormap_fullbrights | own.fullbright;
  }
  palette->fullbright = palette->fullbright | colormap_fullbrights;
  if (has_guessed_names(project_, file)) palette->ramps.clear();
  return {name, *palette};
}

const PaletteTracker::Tracked& PaletteTracker::track(const PaletteOptions& options) {
  const std::string name = name_of(options);
  const std::scoped_lock lock(shared_.mutex);
  if (tracked_.contains(name)) return tracked_.at(name);
  Tracked tracked{.status = file_status(options.palette)};
  std::set<std::string> others = names_;
  others.erase(name);
  const auto load = [this, name, colormap_fullbrights = IndexSet()]() mutable {
    return load_state(name, colormap_fullbrights = {});
  };
  tracked.history = std::make_shared<HistoryFromLock>(
      shared_, options.palette, load, load_state(name, tracked.colormap_fullbrights), others);
  return tracked_[name] = tracked;
}

decltype(PlanContext::in_project) PaletteTracker::hook_for(const BoundJob& job, bool is_lit) {
  // A table that says `fullbright = "none"` itself holds pictures that are never lit.
  const auto* own = job.options.part<PaletteOptions>();
  const Option* option = job.options.find("fullbright");
  const bool inherits_none =
      option != nullptr && !option->is_given && own->fullbright == IndexSet();
  return [this, is_lit, inherits_none](const PaletteOptions& options, LoadedPalette& loaded) {
    if (!names_.contains(name_of(options))) return;
    const Tracked& tracked = track(options);
    if (file_status(options.palette) != tracked.status)
      throw Error("{}: it was saved during the build", loaded.name);
    loaded.history = tracked.history;
    if (is_lit && (inherits_none || options.fullbright != IndexSet()))
      loaded.palette.fullbright = loaded.palette.fullbright | tracked.colormap_fullbrights;
  };
}

// True if `setting` is to be checked against `palette`. A range that the project defines belongs to
// the palettes of the tables that use it, or to the project's main palette if no table does.
bool PaletteTracker::serves(const EntrySetting& setting, const std::string& palette) const {
  if (setting.defines.empty() || setting.file != project_.file || names_.size() == 1) return true;
  std::set<std::string> users;
  for (const auto& [table, settings] : settings_) {
    if (uses_range(settings, setting.defines)) users.insert(name_of(*table->job.palette()));
  }
  const auto main = std::ranges::find(project_.palette_settings, "palette", &Setting::name);
  return users.empty() ? palette == name_of({main->values.at(0)}) : users.contains(palette);
}

std::vector<StaleSetting> PaletteTracker::find_stale(const ProjectTable& table) {
  if (!settings_.contains(&table)) return {};
  const PaletteOptions options = *table.job.palette();
  if (!file_status(options.palette) && !is_built_in_palette(options.palette)) return {};
  const HistoryFromLock& history = *track(options).history;
  const std::string palette = name_of(options);

  // The project's settings come first, and in each file the definitions of ranges. A range that a
  // recipe defines holds only within that recipe.
  std::vector<EntrySetting> settings = settings_.at(&table);
  std::ranges::stable_sort(settings, {}, [&](const EntrySetting& setting) {
    return std::tuple(setting.file == project_.file ? Path() : setting.file,
                      setting.defines.empty());
  });
  std::vector<StaleSetting> stale;
  PresentNames names{history.palette()};
  NamedRanges of_project;
  for (const EntrySetting& setting : settings) {
    if (&setting != settings.data() && (&setting - 1)->file != setting.file)
      names.defined = of_project;
    // The text that the setting should have, for each palette that it serves.
    std::map<std::string, std::string>& texts =
        checked_[{shared_.cache.name_of(setting.file), setting.value.line, setting.value.column}];
    if (!texts.contains(palette) && serves(setting, palette)) {
      const std::optional<StaleSetting> found = history.check(setting, names);
      const std::string text = found ? found->text : setting.text;
      if (found) stale.push_back(*found);
      if (const auto other = texts.begin(); other != texts.end() && other->second != text)
        stale.push_back(
            {setting, "",
             setting.complaint(fmt::format("it serves both {} and {}, whose edits differ; give "
                                           "each palette a setting of its own",
                                           other->first, palette))});
      texts[palette] = text;
    }
    names.define(setting, texts.contains(palette) ? texts.at(palette) : setting.text);
    if (setting.file == project_.file) of_project = names.defined;
  }
  return stale;
}

std::vector<OutputFile> PaletteTracker::renumbered_files(std::span<const StaleSetting> stale) {
  std::vector<std::pair<EntrySetting, std::string>> changes;
  for (const StaleSetting& one : stale) {
    if (one.text.empty()) return {};
    changes.emplace_back(one.setting, one.text);
  }
  std::vector<OutputFile> files = rewrite_settings(changes);
  files.insert(files.begin(), {store_.file(), encode_lock(complete_lock(false).facts())});
  return files;
}

LockStore& PaletteTracker::complete_lock(bool saw_all) {
  store_.facts().files.merge(shared_.learned.files);
  store_.facts().settings.merge(shared_.learned.settings);
  for (const auto& [name, tracked] : tracked_) tracked.history->lineage().note_build(saw_all);
  return store_;
}

void PaletteTracker::check_answers_were_used() {
  const auto check = [&](const std::string& text, std::string_view flag, std::string_view trouble) {
    if (shared_.used_answers.contains(text)) return;
    shared_.has_asked = true;
    throw Error("`--{} {}` {}", flag, text, trouble);
  };
  for (const std::string& text : shared_.answers.map) {
    check(text, "map",
          names_.size() > 1
              ? "finds no edit to correct; put the palette's file first, as in game.toml=moss:fern"
              : "finds no edit of the palette to correct");
  }
  for (const std::string& text : shared_.answers.made_for) {
    if (text.find('=') != std::string::npos ||
        (text != "now" && !lock().facts().states.contains(text)))
      check(text, "made-for",
            "speaks of nothing; expected a file of bare indices, a folder of them or the FILE:LINE "
            "of a setting, and then \"now\" or a state that a build has printed");
  }
}

bool PaletteTracker::has_new_edit() const {
  return std::ranges::any_of(tracked_, [](const auto& row) {
    return !row.second.history->lineage().predecessors().empty();
  });
}

std::vector<std::string> PaletteTracker::describe_new_edits() const {
  std::vector<std::string> phrases;
  for (const auto& [name, tracked] : tracked_) {
    const Lineage& lineage = tracked.history->lineage();
    if (lineage.predecessors().empty()) continue;
    const auto& [before, map] = *lineage.find(lineage.predecessors()[0]);
    const std::string what = describe_edit(before, tracked.history->palette(), map);
    if (!what.empty() && map.doubts.empty())
      phrases.push_back(fmt::format("{} changed: {}", name, what));
  }
  return phrases;
}

std::string PaletteTracker::describe_assumptions() const {
  if (shared_.assumed_present.empty()) return {};
  return "taken to be for the present palette: " +
         join_some({shared_.assumed_present.begin(), shared_.assumed_present.end()});
}

}  // namespace palkiln
