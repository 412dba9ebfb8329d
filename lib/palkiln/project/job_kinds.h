#pragma once

#include "palkiln/jobs/bound_job.h"

namespace palkiln {

/// A row of the one table from which the commands, their help and a project's tables all come.
struct JobKind {
  enum class Use { kBoth, kCommandOnly, kTableOnly };

  std::string_view name;  ///< As it is typed: "convert", or "palette show".
  std::string_view summary;
  std::vector<std::string> examples;
  BoundJob (*bind)() = nullptr;  ///< Null for a row that only heads others, as "palette" does.
  Use use = Use::kBoth;

  /// Its name in a project file, as "palette-show"; empty if it has none.
  std::string table_name() const;
};

/// In the order of help.
std::span<const JobKind> job_kinds();

}  // namespace palkiln
