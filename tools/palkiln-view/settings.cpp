#include "settings.h"

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/project/project.h"

namespace palkiln {
namespace {

// Sets the option of that name to the value of another.
using Copy = std::function<void(const Option& from, const std::string& name)>;

// A project's [[preview]]; or else its colormap, and its first pictures as the sprites.
void apply_project(const Project& project, const Copy& copy) {
  const auto first = [&](std::string_view kind) {
    return std::ranges::find(project.tables, kind, &ProjectTable::kind);
  };
  const auto none = project.tables.end();
  std::vector tables = {first("convert") != none ? first("convert") : first("atlas"),
                        first("colormap")};
  if (first("preview") != none) tables = {first("preview")};

  for (const auto table : tables) {
    if (table == none) continue;
    for (const Option& option : table->job.options) {
      if (option.source != Option::Source::kDefault)
        copy(option, option.name == "input" ? "sprites" : option.name);
    }
  }
}

}  // namespace

void Settings::apply_to(const OptionList& options) const {
  const Copy copy = [&](const Option& from, const std::string& name) {
    Option* to = options.find(name);
    if (to == nullptr || put_aside_.contains(name)) return;
    for (const std::string& value : from.get()) to->set(value);
  };
  const auto apply_typed = [&](Option::Source source) {
    for (const Option& option : typed_) {
      if (option.source == source) copy(option, option.name);
    }
  };
  apply_typed(Option::Source::kInherited);
  if (!project_.empty()) apply_project(load_project(project_), copy);
  apply_typed(Option::Source::kGiven);
  for (const auto& [name, value] : changes_) options.find(name)->set(value);
}

PreviewOptions Settings::resolve() const {
  PreviewOptions result;
  OptionList options;
  add_preview_options(options, result);
  apply_to(options);
  return result;
}

std::string Settings::as_flags() const {
  PreviewOptions result;
  OptionList options;
  add_preview_options(options, result);
  apply_to(options);
  std::vector<std::string> words;
  for (const Option& option : options) {
    if (option.source != Option::Source::kDefault) append(words, option.arguments());
  }
  return shell_line(words);
}

}  // namespace palkiln
