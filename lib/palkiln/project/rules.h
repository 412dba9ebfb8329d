#pragma once

#include <functional>
#include <span>

#include "palkiln/formats/toml.h"
#include "palkiln/project/project.h"

namespace palkiln {

using ReadTable = std::function<ProjectTable(const TomlValue& table)>;

/// A batch's table with its [[KIND.rule]]s. Each picture is converted as by a table that has the
/// keys of the rules that match it, in their order, in place of its own. Errors give the line.
ProjectTable with_rules(const TomlValue& table, std::span<const TomlValue> rules,
                        const ReadTable& read);

}  // namespace palkiln
