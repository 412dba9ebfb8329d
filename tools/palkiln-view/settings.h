#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "palkiln/options/preview_options.h"

namespace palkiln {

/// The viewer's options: a project's, then those of the command line, then what keys have changed.
class Settings {
 public:
  /// `words` are "--name" or "--name=value".
  Settings(Path project, std::vector<std::string> words)
      : project_(std::move(project)), words_(std::move(words)) {}

  /// Empty if there is none.
  const Path& project() const { return project_; }

  /// Reads the project anew.
  PreviewOptions resolve() const;

  /// Overrules the project and the command line. A flag takes "true" or "false".
  void change(const std::string& name, const std::string& value) { changes_[name] = value; }

  /// The options for `palkiln preview` that give the same view.
  std::string as_flags() const;

 private:
  std::vector<std::string> all_words() const;

  Path project_;
  std::vector<std::string> words_;
  std::map<std::string, std::string> changes_;
};

}  // namespace palkiln
