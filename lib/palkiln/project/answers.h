#pragma once

#include <memory>

#include "palkiln/analysis/palette_history.h"
#include "palkiln/platform/git_history.h"

namespace palkiln {

/// An edit that the studio has made, and so knows.
struct KnownEdit {
  Path old_file, new_file;  ///< The palette's.
  EarlierPalette before;
};

/// What the user knows of a palette's edits, and the lock does not.
struct Answers {
  std::vector<std::string> map;       ///< Each is [EDIT=]OLD:NEW, or PALETTE=OLD:NEW.
  std::vector<std::string> made_for;  ///< Each is [FILE[:LINE]=]STATE, where STATE may be "now".
  bool renumbers = false;             ///< Stale settings are to be rewritten.
  bool keeps_indices = false;  ///< Stale settings and doubtful lumps are right as they stand.
  /// Sources that the lock does not know were made before it.
  std::optional<KnownEdit> edit;
  /// The state for which all the settings of the project file were written, whatever the lock says.
  std::optional<EarlierPalette> project_is_for;
  /// Whom to ask about the project's past. If null, git is asked anew.
  std::shared_ptr<GitHistory> git;
};

}  // namespace palkiln
