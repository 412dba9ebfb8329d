#include "settings.h"

#include <algorithm>

#include "palkiln/project/project.h"

namespace palkiln {
namespace {

std::string name_in(const std::string& word) { return word.substr(0, word.find('=')).substr(2); }

// A project's [[preview]]; or else its colormap, and its first pictures as the sprites.
std::vector<std::string> words_of(const Project& project, const OptionList& options) {
  const auto first = [&](std::string_view kind) {
    return std::ranges::find(project.tables, kind, &ProjectTable::kind);
  };
  const auto none = project.tables.end();
  std::vector tables = {first("convert") != none ? first("convert") : first("atlas"),
                        first("colormap")};
  if (first("preview") != none) tables = {first("preview")};

  std::vector<std::string> words;
  for (const auto table : tables) {
    if (table == none) continue;
    for (const auto& [key, value] : table->values) {
      const Option* option = options.find(key == "input" ? "sprites" : key);
      if (option == nullptr || (option->kind == Option::Kind::kFlag && value != "true")) continue;
      words.push_back("--" + option->name +
                      (option->kind == Option::Kind::kFlag ? "" : "=" + value));
    }
  }
  return words;
}

}  // namespace

std::vector<std::string> Settings::all_words() const {
  PreviewOptions unused;
  OptionList options;
  add_preview_options(options, unused);
  std::vector<std::string> words =
      project_.empty() ? std::vector<std::string>() : words_of(load_project(project_), options);
  words.insert(words.end(), words_.begin(), words_.end());
  for (const auto& [name, value] : changes_)
    words.push_back(value == "true" ? "--" + name : fmt::format("--{}={}", name, value));

  std::vector<std::string> kept;
  for (const std::string& word : words) {
    const std::string name = name_in(word);
    const Option& option = *options.find(name);
    if (!option.repeats)
      std::erase_if(kept, [&](const std::string& earlier) { return name_in(earlier) == name; });
    if (option.kind != Option::Kind::kFlag || !word.ends_with("=false")) kept.push_back(word);
  }
  return kept;
}

PreviewOptions Settings::resolve() const {
  PreviewOptions result;
  OptionList options;
  add_preview_options(options, result);
  for (const std::string& word : all_words()) {
    const std::size_t equals = std::min(word.find('='), word.size());
    options.find(name_in(word))->set(equals < word.size() ? word.substr(equals + 1) : "true");
  }
  return result;
}

std::string Settings::as_flags() const {
  std::vector<std::string> words = all_words();
  std::ranges::transform(words, words.begin(), shell_word);
  return join(words, " ");
}

}  // namespace palkiln
