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
bool is_for_all_tables(std::string_view name) { return has_word("metric transparent", name); }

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

// All that the project converts.
std::string own_art(const Project& project, const Draft& draft) {
  std::vector<Path> paths;
  for (const ProjectTable& table : project.tables) {
    if (!has_word("convert atlas", table.kind->name) || !is_on_show(table, draft)) continue;
    for (const std::string& input : table.job.options.find("input")->get())
      paths.push_back(path_from(draft.file.parent_path(), input));
  }
  if (paths.empty()) throw Error("the project converts no pictures yet");
  return '[' + toml_paths(paths) + ']';
}

// Empty for the default, which needs no key.
std::string toml_of(const Option& option, std::string_view typed) {
  const std::string value(trimmed(typed));
  if (value.empty() || value == option.default_value) return {};
  if (option.kind == Option::Kind::kInteger || option.kind == Option::Kind::kNumber) {
    option.set(value);
    return option.get().at(0);
  }
  if (!option.repeats) return toml_string(value);
  std::vector<std::string> items;
  for (const std::string_view item : split(value, ";")) items.push_back(toml_string(trimmed(item)));
  return '[' + join(items, ", ") + ']';
}

}  // namespace

Json describe_colormap(const Draft& draft) {
  const Project project = project_of(draft);
  const BoundJob job = under_rules(*find_colormap(project, draft), {});
  const Settings& written = find_colormap(project, draft)->settings;
  Json::Array options;
  for (const Option& option : job.options) {
    if (!is_offered(option)) continue;
    // Ranges are shown as they were written, with their names.
    const auto setting = std::ranges::find(written, option.name, &Setting::name);
    options.emplace_back(Json::Object{
        {"name", option.name},
        {"help", option.help},
        {"value",
         join(option.holds_ranges && setting != written.end() ? setting->values : option.get(),
              "; ")},
        {"usual", option.default_value},
        {"takes", option.value_name},
        {"choices", Json::array_of(option.choices)}});
  }
  return Json::Object{{"options", std::move(options)},
                      {"command", spell_job("colormap", job.options, {}).command}};
}

void edit_setting(Draft& draft, const Json& edit) {
  const std::string& name = edit["name"].text();
  const bool is_dither = name == "dither";
  if (!is_dither && !is_for_all_tables(name)) ensure_colormap(draft);
  const Project project = project_of(draft);
  const auto pictures = std::ranges::find_if(project.tables, [&](const ProjectTable& table) {
    return is_dither && id_of(table, project) == edit["table"].text();
  });
  if (is_dither && pictures == project.tables.end())
    throw Error("that table is no longer in the project");
  const ProjectTable& table = is_dither ? *pictures : *find_colormap(project, draft);
  const BoundJob job = table.kind->bind();
  const Option* option = job.options.find(name);
  if (option == nullptr || !(is_dither || is_offered(*option)))
    throw Error("there is no setting \"{}\" here", excerpt(name));

  TomlText text(draft.project);
  const std::string& typed = edit["value"].text();
  std::string value = !option->is_path() ? toml_of(*option, typed)
                      : typed.empty()    ? ""
                                         : own_art(project, draft);
  if (is_for_all_tables(name)) {
    std::vector<TomlEdit> edits;
    for_each_value(text.root(), [&](const TomlValue& old) {
      if (old.key == name)
        edits.push_back({old, value.empty() ? toml_string(option->default_value) : value});
    });
    text.edit(edits);
    text.set(text.root(), name, value);
  } else {
    text.set(table_at(text, table.line), name, value);
  }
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
