#pragma once

#include <string>
#include <string_view>

#include "palkiln/options/options.h"

namespace palkiln {

/// One job, in the two ways that a user can ask for it.
struct JobText {
  std::string command;  ///< For this system's shell.
  std::string table;    ///< For palkiln.toml.
};

/// The job `kind` with the present values of `options`. Those at their defaults and those that have
/// no effect are left out, unless they are among `stated`.
JobText spell_job(std::string_view kind, const OptionList& options,
                  const std::vector<Option*>& stated);

}  // namespace palkiln
