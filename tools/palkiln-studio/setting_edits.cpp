#include "setting_edits.h"

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/toml_text.h"
#include "palkiln/options/job_text.h"
#include "palkiln/platform/files.h"
#include "palkiln/project/init_job.h"

namespace palkiln {
namespace {

// Pictures and their colormap must agree on these.
bool is_for_all_tables(std::string_view name) {
  return has_word("metric transparent fullbright", name);
}

constexpr std::string_view kPictureSettings = "dither tones outline lines material swap";

bool is_offered(const Option& option) {
  return option.reach == Option::Reach::kLighting || is_for_all_tables(option.name);
}

// Calls `visit` for each value that is no table.
void for_each_value(const TomlValue& table, const std::function<void(const TomlValue&)>& visit) {
  for (const TomlValue& value : table.items) {
    for (const TomlValue& item : one_or_many(value))
      item.type == TomlValue::Type::kTable ? for_each_value(item, visit) : visit(item);
  }
}

const TomlValue& table_at(const TomlText& text, int line) {
  for (const TomlValue& value : text.root().items) {
    for (const TomlValue& table : one_or_many(value)) {
      if (table.type == TomlValue::Type::kTable && table.line == line) return table;
    }
  }
  throw Error("there is no table at line {}", line);
}

// A TOML array of paths for a colormap's `art`: the pictures that the project converts, and the
// textures that it composes.
std::string own_art(const Project& project, const Draft& draft) {
  std::vector<Path> paths;
  for (const ProjectTable& table : project.tables) {
    if (!has_word("convert atlas compose", table.kind->name) || !uses_draft_palette(table, draft))
      continue;
    const bool takes_indices = std::ranges::any_of(table.feeders, [&](std::size_t feeder) {
      return project.tables[feeder].kind->name != "blender";
    });
    if (takes_indices) continue;  // The table that makes those pictures adds them.
    const char* key = table.kind->name == "compose" ? "output" : "input";
    for (const std::string& name : table.job.options.find(key)->get()) {
      const Path path = path_from(draft.file.parent_path(), name);
      if (std::ranges::count(paths, path) == 0) paths.push_back(path);
    }
  }
  if (paths.empty()) throw Error("the project converts no pictures yet");
  return '[' + toml_paths(paths) + ']';
}

// The TOML for a value that the user typed. Several values are typed with ";" between them.
std::string toml_of(const Option& option, std::string_view typed) {
  std::string value(trimmed(typed));
  if (value.empty() || (option.kind == Option::Kind::kFlag && has_word("true false", value)))
    return value;
  if (option.kind == Option::Kind::kInteger || option.kind == Option::Kind::kNumber) {
    option.set(value);
    return option.get().at(0);
  }
  if (!option.repeats) return toml_string(value);
  std::vector<std::string> items;
  for (const std::string_view item : split(value, ";")) items.push_back(toml_string(trimmed(item)));
  return '[' + join(items, ", ") + ']';
}

// An option's value as `settings` spell it, so with ramps' names rather than indices. The last
// setting counts, unless the option accumulates. Without a setting, the option's default.
std::string text_of(const Settings& settings, const Option& option) {
  std::vector<std::string> values = {option.default_value};
  if (option.kind == Option::Kind::kFlag) values = {"false"};
  if (option.accumulates) values.clear();
  for (const Setting& setting : settings) {
    if (setting.name != option.name) continue;
    if (!option.accumulates) values.clear();
    append(values, setting.values);
  }
  return join(values, "; ");
}

// Writes a setting so that it applies to the pictures that fit `rules`: into the last of those
// rules that has the setting, or else into the table. If the value would be inherited anyway, the
// key is removed.
void set_in_table(TomlText& text, const ProjectTable& table, std::span<const std::size_t> rules,
                  const Option& option, std::string typed) {
  const auto has_it = [&](const Settings& settings) {
    return std::ranges::count(settings, option.name, &Setting::name) != 0;
  };
  const TomlValue* home = &table_at(text, table.line);
  Settings below = table.settings;
  std::erase_if(below, [](const Setting& setting) { return !setting.is_inherited; });
  for (const std::size_t rule : rules) {
    if (rule >= table.rules.size() || !has_it(table.rules[rule].settings)) continue;
    home = &one_or_many(*table_at(text, table.line).find("rule"))[rule];
    below = table.settings;
  }
  if (option.accumulates) {  // A new MATERIAL=RAMP replaces the one for the same material.
    const std::string start = typed.substr(0, typed.rfind('=') + 1);
    std::vector<std::string> ties;
    for (const TomlValue& tie : home->find(option.name) != nullptr
                                    ? one_or_many(*home->find(option.name))
                                    : std::span<const TomlValue>()) {
      if (!tie.text.starts_with(start)) ties.push_back(tie.text);
    }
    if (typed != start) ties.push_back(typed);
    typed = join(ties, ";");
  } else if (typed == text_of(below, option)) {
    typed.clear();
  }
  text.set(*home, option.name, toml_of(option, typed));
}

std::string edit_pictures(Draft& draft, const std::string& name, const Json& edit) {
  std::vector<std::string> outputs;
  for (const Json& target : edit["targets"].array()) {
    const Project project = project_of(draft);
    const auto table =
        std::ranges::find(project.tables, target["table"].text(),
                          [&](const ProjectTable& any) { return id_of(any, project); });
    if (table == project.tables.end()) throw Error("that table is no longer in the project");
    const BoundJob job = table->kind->bind();
    const Option* option = job.options.find(name);
    if (option == nullptr)
      throw Error("{} has no setting \"{}\"", output_of(*table, project), name);
    std::vector<std::size_t> rules;
    for (const Json& rule : target["rules"].array()) rules.push_back(rule.integer());
    TomlText text(draft.project);
    set_in_table(text, *table, rules, *option, edit["value"].text());
    draft.project = text.bytes();
    outputs.push_back(output_of(*table, project));
  }
  if (outputs.empty()) throw Error("tick an output to change");
  return fmt::format("This changes {}.", join(outputs, ", "));
}

}  // namespace

Json describe_colormap(const Draft& draft) {
  const Project project = project_of(draft);
  const ProjectTable& shown = *find_colormap(project, draft);
  const BoundJob job = under_rules(shown, {});
  Json::Array options, tables;
  for (const Option& option : job.options) {
    if (!is_offered(option)) continue;
    const bool is_written = std::ranges::count(shown.settings, option.name, &Setting::name) != 0;
    options.emplace_back(
        Json::Object{{"name", option.name},
                     {"help", option.help},
                     {"value", option.holds_ranges && is_written ? text_of(shown.settings, option)
                                                                 : join(option.get(), "; ")},
                     {"takes", option.value_name},
                     {"choices", Json::array_of(option.choices)}});
  }
  for (const ProjectTable& table : project.tables) {
    if (table.kind == shown.kind && uses_draft_palette(table, draft))
      tables.emplace_back(
          Json::Object{{"id", id_of(table, project)}, {"output", output_of(table, project)}});
  }
  return Json::Object{{"id", id_of(shown, project)},
                      {"tables", std::move(tables)},
                      {"options", std::move(options)},
                      {"command", spell_job("colormap", job.options, {}).command}};
}

Json describe_picture_settings(const ProjectTable& table, std::span<const std::size_t> rules) {
  Settings settings = table.settings;
  for (const std::size_t rule : rules) append(settings, table.rules[rule].settings);
  Json::Object texts;
  for (const std::string_view name : split(kPictureSettings, " ")) {
    if (const Option* option = table.job.options.find(name))
      texts.emplace_back(name, text_of(settings, *option));
  }
  return texts;
}

std::string edit_setting(Draft& draft, const Json& edit) {
  const std::string &name = edit["name"].text(), &typed = edit["value"].text();
  if (has_word(kPictureSettings, name)) return edit_pictures(draft, name, edit);
  if (!is_for_all_tables(name)) ensure_colormap(draft);
  const Project project = project_of(draft);
  const ProjectTable& table = *find_colormap(project, draft);
  const BoundJob job = table.kind->bind();
  const Option* option = job.options.find(name);
  if (option == nullptr || !is_offered(*option))
    throw Error("there is no setting \"{}\" here", excerpt(name));
  if (is_for_all_tables(name)) {
    set_for_palette(draft, name, typed == option->default_value ? "" : toml_of(*option, typed));
    return {};
  }
  TomlText text(draft.project);
  if (option->is_path()) {
    text.set(table_at(text, table.line), name, typed.empty() ? "" : own_art(project, draft));
  } else {
    set_in_table(text, table, {}, *option, typed);
  }
  draft.project = text.bytes();
  return {};
}

// If all the tables use this palette, the setting goes at the top of the file. Otherwise it goes
// into each of the palette's tables, and any value at the top moves down into the other tables.
void set_for_palette(Draft& draft, const std::string& name, const std::string& toml) {
  std::vector<ProjectTable> tables = parse_project(draft.project, draft.file).tables;
  std::erase_if(tables,
                [&](const ProjectTable& table) { return table.job.options.find(name) == nullptr; });
  const bool has_one_palette = std::ranges::all_of(
      tables, [&](const ProjectTable& table) { return uses_draft_palette(table, draft); });
  TomlText text(draft.project);
  const TomlValue* top = text.root().find(name);
  std::vector<std::string> items;
  for (const TomlValue& item : top != nullptr ? one_or_many(*top) : std::span<const TomlValue>())
    items.push_back(toml_string(item.text));
  const std::string inherited = items.size() > 1 ? '[' + join(items, ", ") + ']' : join(items, "");
  // Start with the last table, so that an edit does not move the lines of the tables still to come.
  std::ranges::sort(tables, std::greater(), &ProjectTable::line);
  for (const ProjectTable& table : tables) {
    const auto own = [&]() -> const TomlValue& { return table_at(text, table.line); };
    if (!uses_draft_palette(table, draft)) {
      if (own().find(name) == nullptr) text.set(own(), name, inherited);
      continue;
    }
    for (std::size_t rule = table.rules.size(); rule-- > 0;)
      text.set(one_or_many(*own().find("rule"))[rule], name, "");
    text.set(own(), name, has_one_palette ? "" : toml);
  }
  text.set(text.root(), name, has_one_palette ? toml : "");
  draft.project = text.bytes();
}

void rename_palette(Draft& draft, const Path& file) {
  const Path folder = draft.file.parent_path();
  TomlText text(draft.project);
  std::vector<TomlEdit> edits;
  for_each_value(text.root(), [&](const TomlValue& value) {
    const bool is_ours = is_built_in_palette(draft.palette_file)
                             ? value.text == draft.palette_file.string()
                             : is_same_file(folder / value.text, draft.palette_file);
    if (value.key == "palette" && is_ours)
      edits.push_back({value, toml_string(path_from(folder, file).generic_string())});
  });
  text.edit(edits);
  for (const char* key : {"palette-bits", "palette-number"}) text.set(text.root(), key, "");
  draft.project = text.bytes();
  draft.palette_file = file;
}

}  // namespace palkiln
