#include "settings.h"

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/shell.h"
#include "palkiln/project/project.h"

namespace palkiln {
namespace {

// A project's [[preview]]; or else its colormap, and its first pictures as the sprites.
Settings settings_of(const Project& project) {
  const auto first = [&](std::string_view kind) {
    const auto table = std::ranges::find(project.tables, kind,
                                         [](const ProjectTable& any) { return any.kind->name; });
    return table == project.tables.end() ? Settings() : under_rules(*table, {}).options.settings();
  };
  if (Settings preview = first("preview"); !preview.empty()) return preview;
  Settings settings = first("convert").empty() ? first("atlas") : first("convert");
  for (Setting& setting : settings) {
    if (setting.name == "input") setting.name = "sprites";
  }
  append(settings, first("colormap"));
  return settings;
}

}  // namespace

void ViewSettings::apply_to(const OptionList& options) const {
  Settings all = project_.empty() ? Settings() : settings_of(load_project(project_));
  std::ranges::copy_if(typed_, std::back_inserter(all), std::not_fn(&Setting::is_inherited));
  std::erase_if(all, [&](const Setting& setting) { return put_aside_.contains(setting.name); });
  for (const auto& [name, value] : changes_) all.push_back({name, {value}, name});
  options.apply(all);
}

PreviewOptions ViewSettings::resolve() const {
  PreviewOptions result;
  OptionList options;
  add_preview_options(options, result);
  apply_to(options);
  return result;
}

std::string ViewSettings::as_flags() const {
  PreviewOptions result;
  OptionList options;
  add_preview_options(options, result);
  apply_to(options);
  std::vector<std::string> words;
  for (const Option& option : options) {
    if (option.is_set) append(words, option.arguments());
  }
  return shell_line(words);
}

}  // namespace palkiln
