#pragma once

#include <memory>

#include "palkiln/analysis/palette_history.h"
#include "palkiln/platform/git_history.h"

namespace palkiln {

/// An edit of a palette that the studio has made, so that nothing about it has to be inferred.
struct KnownEdit {
  Path old_file, new_file;  ///< The palette's file before and after the edit.
  EarlierPalette before;
};

/// What the user knows of a palette's edits, and the lock does not.
struct Answers {
  /// The values of `--map`. Each is [EDIT=]OLD:NEW, or PALETTE=OLD:NEW.
  std::vector<std::string> map;
  /// The values of `--made-for`. Each is [FILE[:LINE]=]STATE, where STATE may be "now".
  std::vector<std::string> made_for;
  bool renumbers = false;  ///< `--renumber`: stale settings are to be rewritten.
  /// `--keep-indices`: stale settings, and files whose state is in doubt, are right as they stand.
  bool keeps_indices = false;
  /// The studio's edit. Sources that the lock does not know are taken to be from before this edit.
  std::optional<KnownEdit> edit;
  /// The state for which all the settings of the project file were written, whatever the lock says.
  std::optional<EarlierPalette> project_is_for;
  /// The project's git history, shared to save running git again. If null, a new one is made.
  std::shared_ptr<GitHistory> git;
};

}  // namespace palkiln
