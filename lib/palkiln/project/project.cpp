#include "palkiln/project/project.h"

#include <map>
#include <set>

#include "palkiln/base/context.h"
#include "palkiln/base/limits.h"
#include "palkiln/base/lists.h"
#include "palkiln/jobs/batch_options.h"
#include "palkiln/options/toml_values.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/process.h"
#include "palkiln/project/table_order.h"

namespace palkiln {
namespace {

using Type = TomlValue::Type;

const JobKind* kind_named(std::string_view name) {
  const auto found = std::ranges::find(job_kinds(), name, &JobKind::table_name);
  return name.empty() || found == job_kinds().end() ? nullptr : &*found;
}

[[noreturn]] void reject(const TomlValue& value, std::string_view where, const OptionList& options,
                         std::string_view others = {}) {
  std::vector<std::string> homes;
  for (const JobKind& kind : job_kinds()) {
    if (!kind.table_name().empty() && kind.bind().options.find(value.key) != nullptr)
      homes.push_back("[[" + kind.table_name() + "]]");
  }
  reject_key(value, where, options, others,
             homes.empty() ? "" : "; this one belongs in " + join_choices(homes));
}

void add_paths(const BoundJob& job, ProjectTable& table) {
  const auto add = [](std::vector<Path>& list, const std::vector<Path>& more) {
    std::set<Path> known(list.begin(), list.end());
    std::ranges::copy_if(more, std::back_inserter(list),
                         [&](const Path& path) { return known.insert(path).second; });
  };
  std::vector<Path> palettes = job.paths(Option::Kind::kPalette);
  std::erase_if(palettes, is_built_in_palette);
  for (const auto& paths : {job.paths(Option::Kind::kInput), palettes, job.further_sources()})
    add(table.sources, paths);
  for (const auto& paths : {job.paths(Option::Kind::kOutput), job.further_outputs()})
    add(table.outputs, paths);
}

BoundJob provisional_job(const JobKind& kind, const Settings& settings) {
  BoundJob job = kind.bind();
  job.options.apply_provisionally(settings);
  return job;
}

// True if `table` has no option for `top`, a setting at the top of the file, or overrides it. The
// definition of a range is never idle, since any table may use the range.
bool is_idle_in(const ProjectTable& table, const EntrySetting& top) {
  const std::string name = top.place.starts_with("materials") ? "material" : top.value.key;
  const Option* option = table.job.options.find(name);
  return top.defines.empty() && (option == nullptr || (option->is_given && !option->accumulates));
}

// For each [[colormap]] of `palette`, those of its own settings that other tables may inherit: the
// ranges that it defines, and the options whose Reach is above kTable and at most `widest`.
std::vector<Settings> colormap_settings(const Project& project, const Path& palette,
                                        Option::Reach widest) {
  std::map<int, Settings> by_line;
  for (const ProjectTable& table : project.tables) {
    if (table.kind != kind_named("colormap") || table.job.palette()->palette != palette) continue;
    Settings& own = by_line[table.line];
    for (Setting setting : table.settings) {
      if (std::exchange(setting.is_inherited, true)) continue;
      const Option& option = *table.job.options.find(setting.name);
      if ((option.reach != Option::Reach::kTable && option.reach <= widest) || option.is_definition)
        own.push_back(setting);
    }
  }
  std::vector<Settings> all;
  for (auto& [line, settings] : by_line) all.push_back(std::move(settings));
  return all;
}

class ProjectReader {
 public:
  explicit ProjectReader(const Path& file) : file_(file), folder_(file.parent_path()) {}

  Project read(const TomlValue& root) {
    Project project{file_};
    for (const TomlValue& table : read_top(root)) project.tables.push_back(read_table(table));
    for (ProjectTable& table : project.tables) take_lighting(project, table);
    const BoundJob typical = provisional_job(*kind_named("convert"), top_);
    for (const Option* option :
         typical.options.within(*typical.options.part<PaletteOptions>(), *typical.options.names(),
                                typical.options.part<ConvertOptions>()->material))
      std::ranges::copy_if(top_, std::back_inserter(project.palette_settings),
                           [&](const Setting& setting) { return setting.name == option->name; });

    for (EntrySetting& setting : top_entries_) setting.is_at_top = true;
    // Entry settings at the top of the file refer to the main palette: the one named at the top, or
    // else the first table's. A table with another palette gets only the settings that it uses.
    Path main = std::ranges::count(top_, "palette", &Setting::name) != 0
                    ? typical.options.part<PaletteOptions>()->palette
                    : "";
    for (ProjectTable& table : project.tables) {
      const Path own = table.job.palette().value_or(PaletteOptions{}).palette;
      if (main.empty() && !own.empty())
        project.palette_settings.push_back(
            {"palette", {(main = own).generic_string()}, "palette", true});
      std::vector<EntrySetting> shared = top_entries_;
      if (own != main) std::erase_if(shared, std::bind_front(is_idle_in, std::cref(table)));
      table.entry_settings.insert(table.entry_settings.begin(), shared.begin(), shared.end());
    }
    return project;
  }

 private:
  // Notes what the top of the file says for all tables, and returns the tables.
  std::vector<TomlValue> read_top(const TomlValue& root) {
    check_version(root, "the format");
    const BoundJob typical = kind_named("convert")->bind();
    OptionList shared;
    for (const Option& option : typical.options) {
      if (option.reach == Option::Reach::kProject) shared.add(option);
    }
    std::vector<TomlValue> tables;
    for (const TomlValue& value : root.items) {
      if (kind_named(value.key) != nullptr) {
        std::ranges::copy(one_or_many(value), std::back_inserter(tables));
      } else if (value.key == "ranges") {
        read_named(value, typical.options.of(typical.options.names()->defined));
        for (const TomlValue& range : value.items)
          collect_entry_settings(file_, "ranges", range, top_entries_);
      } else if (value.key == "materials") {
        read_named(value, *typical.options.find("material"));
        for (const TomlValue& tie : value.items)
          collect_entry_settings(file_, "materials", tie, top_entries_);
      } else if (const Option* option = shared.find(value.key)) {
        top_.push_back(read_setting(*option, value));
        if (option->holds_ranges && !option->is_definition)
          collect_entry_settings(file_, "top", value, top_entries_);
      } else if (value.key != "version") {
        std::string others = "version ranges materials";
        for (const JobKind& kind : job_kinds()) others += ' ' + kind.table_name();
        reject(value, "at the top", shared, others);
      }
    }
    for (Setting& setting : top_) setting.is_inherited = true;
    std::ranges::stable_sort(tables, {}, &TomlValue::line);
    return tables;
  }

  // Reads [ranges] or [materials]. Each key becomes one NAME=RANGES value of `option`.
  void read_named(const TomlValue& ranges, const Option& option) {
    expect_type(ranges, Type::kTable);
    for (const TomlValue& range : ranges.items)
      top_.push_back(setting_of(option, {Type::kString, range.line, option.name,
                                         range.key + '=' + spell_value(option, range)}));
  }

  Setting read_setting(const Option& option, const TomlValue& value) const {
    Setting setting = setting_of(option, value);
    for (std::string& text : setting.values) {
      if (option.is_path() && !text.empty())
        text = in_context(setting.where, [&] { return resolved(option, text); });
    }
    return setting;
  }

  // A path in the file starts from the project's folder.
  std::string resolved(const Option& option, const std::string& text) const {
    if (is_standard_stream(text))
      throw Error("a project has no standard input or output; name a file");
    if (text != printable(text))
      throw Error(
          "the path has a control character, as \\t in double quotes makes one; write / between "
          "its parts");
    // A backslash is a separator on every system, unless a file really has one in its name.
    const bool is_literal = file_status(folder_ / text).has_value();
    const Path path =
        (folder_ / expand_home(is_literal ? text : with_slashes(text))).lexically_normal();
    const bool is_built_in = option.kind == Option::Kind::kPalette &&
                             std::ranges::count(built_in_palette_names(), text) != 0 &&
                             (!file_status(path) || is_folder(path));
    return is_built_in ? text : path.generic_string();
  }

  Setting read_key(const TomlValue& value, std::string_view owner, ProjectTable& table) const {
    const Option* option = table.job.options.find(value.key);
    if (option == nullptr)
      reject(value, "in [[" + table.kind->table_name() + "]]", table.job.options);
    if (option->holds_ranges && !option->holds_old_indices)
      collect_entry_settings(file_, owner, value, table.entry_settings);
    return read_setting(*option, value);
  }

  ProjectTable read_table(const TomlValue& keys) const {
    if (keys.type != Type::kTable)
      throw Error("line {}: {} must be a table, as in [[{}]]", keys.line, keys.key, keys.key);
    ProjectTable table{kind_named(keys.key), keys.line, top_, kind_named(keys.key)->bind()};
    const TomlValue* output = keys.find("output");
    const std::string owner = keys.key + (output != nullptr ? ' ' + output->text : "");
    const bool takes_rules = table.job.options.part<BatchOptions>() != nullptr ||
                             table.job.options.part<ConvertOptions>() != nullptr;
    for (const TomlValue& value : keys.items) {
      if (takes_rules && value.key == "rule") {
        for (const TomlValue& rule : one_or_many(value))
          table.rules.push_back(read_rule(rule, owner, table));
      } else {
        table.settings.push_back(read_key(value, owner, table));
      }
    }
    table.job.options.apply_provisionally(table.settings);
    for (const Option& option : table.job.options) {
      // Some commands can print in place of writing, and a table cannot.
      if ((option.is_required || option.letter == 'o') && !option.is_set)
        throw Error("line {}: [[{}]] needs the key \"{}\"", keys.line, keys.key, option.name);
    }
    add_paths(table.job, table);
    for (const Rule& rule : table.rules) {
      Settings settings = table.settings;
      append(settings, rule.settings);
      add_paths(provisional_job(*table.kind, settings), table);
    }
    return table;
  }

  Rule read_rule(const TomlValue& keys, std::string_view owner, ProjectTable& table) const {
    expect_type(keys, Type::kTable);
    Rule rule{keys.line};
    std::string name;
    for (const TomlValue& glob : keys.find("match") != nullptr ? one_or_many(*keys.find("match"))
                                                               : std::span<const TomlValue>())
      name += glob.text;
    for (const TomlValue& value : keys.items) {
      if (value.key == "input")
        throw Error(
            "line {}: a rule has no input; it takes those of its table's pictures that fit "
            "\"match\"",
            value.line);
      if (value.key != "match") {
        rule.settings.push_back(read_key(value, fmt::format("{}, rule {}", owner, name), table));
        continue;
      }
      for (const TomlValue& glob : one_or_many(value)) {
        expect_type(glob, Type::kString);
        rule.globs.emplace_back(glob.text);
        rule.match += glob.text + '\n';
      }
    }
    if (rule.globs.empty())
      throw Error("line {}: a rule needs the key \"match\", as match = \"hud/*\"", keys.line);
    return rule;
  }

  void take_lighting(const Project& project, ProjectTable& table) const {
    const Settings lighting =
        lighting_for(project, *table.kind, table.job.palette().value_or(PaletteOptions{}).palette);
    if (lighting.empty()) return;
    table.settings.insert(table.settings.begin() + std::ssize(top_), lighting.begin(),
                          lighting.end());
    table.job = provisional_job(*table.kind, table.settings);
    add_paths(table.job, table);
  }

  Path file_, folder_;
  Settings top_;
  std::vector<EntrySetting> top_entries_;
};

}  // namespace

Project parse_project(ByteView bytes, const Path& file) try {
  Project project = ProjectReader(file).read(decode_toml(bytes));
  order_tables(project);
  return project;
} catch (const UsageError& error) {
  throw Error("{}", error.message());  // The file is at fault, and not the command line.
}

std::vector<Settings> lights_of(const Project& project, const Path& palette) {
  return colormap_settings(project, palette, Option::Reach::kLighting);
}

Settings lighting_for(const Project& project, const JobKind& kind, const Path& palette) {
  const bool shows_art = kind.name == "preview" || kind.name == "compare";
  if (!shows_art && kind.name != "palette check" && kind.name != "palette diff") return {};
  const std::vector<Settings> all = colormap_settings(
      project, palette, shows_art ? Option::Reach::kProject : Option::Reach::kLighting);
  return all.empty() ? Settings() : all.front();
}

bool is_named_output(const Project& project, const Path& path) {
  return std::ranges::any_of(project.tables, [&](const ProjectTable& table) {
    return std::ranges::count(table.outputs, path) != 0;
  });
}

std::optional<Path> project_file_around() {
  Path way_up;
  for (Path folder = real_path("."); !file_status(way_up / kProjectFileName);
       folder = folder.parent_path()) {
    if (!folder.has_relative_path()) return std::nullopt;
    way_up /= "..";
  }
  return way_up / kProjectFileName;
}

Path project_file_at(const Path& path) {
  return is_folder(path) ? (path / kProjectFileName).lexically_normal() : path;
}

Project load_project(const Path& path) {
  const Path file = project_file_at(path);
  return in_context(file.generic_string(), [&] {
    if (!file_status(file)) throw Error("there is no such file; `palkiln init` writes one");
    return parse_project(read_file(file, kMaxSmallFileBytes), file);
  });
}

std::string naming_settings(const Message& message, const OptionList& options) {
  return message.spelled([&](const Message::Mention& named) -> std::string {
    const Option* option = options.find(named.name);
    if (option == nullptr) return {};
    if (named.value.empty()) return fmt::format("\"{}\"", named.name);
    const bool is_bare = to_double(named.value) && option->value_name != color_syntax().value_name;
    return fmt::format("{0} = {1}{2}{1}", named.name, is_bare ? "" : "\"", named.value);
  });
}

}  // namespace palkiln
