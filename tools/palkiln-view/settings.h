#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "palkiln/options/preview_options.h"

namespace palkiln {

/// The viewer's options: the environment's, then a project's, then those of the command line, then
/// what keys have changed.
class ViewSettings {
 public:
  /// `typed` are the preview options as the command line has set them.
  ViewSettings(Path project, Settings typed)
      : project_(std::move(project)), typed_(std::move(typed)) {}

  /// Empty if there is none.
  const Path& project() const { return project_; }

  /// Reads the project anew.
  PreviewOptions resolve() const;

  /// Overrules the project and the command line. A flag takes "true" or "false".
  void change(const std::string& name, const std::string& value) { changes_[name] = value; }

  /// Puts an option aside, so that it is at its default, or brings it back.
  void toggle(const std::string& name) {
    if (put_aside_.erase(name) == 0) put_aside_.insert(name);
  }

  /// The options for `palkiln preview` that give the same view.
  std::string as_flags() const;

 private:
  void apply_to(const OptionList& options) const;

  Path project_;
  Settings typed_;
  std::map<std::string, std::string> changes_;
  std::set<std::string> put_aside_;
};

}  // namespace palkiln
