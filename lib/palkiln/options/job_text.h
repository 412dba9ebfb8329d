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

/// The job `kind` with the present values of `options`. An option that is at its default, or has no
/// effect, is left out, unless it is among `stated`.
JobText spell_job(std::string_view kind, const OptionList& options,
                  const std::vector<Option*>& stated);

}  // namespace palkiln
