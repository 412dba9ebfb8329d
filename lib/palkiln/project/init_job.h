#pragma once

#include "palkiln/options/options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Starts a project.
struct InitJob {
  Path path = ".";  ///< The project file, or its folder.
  Path palette;  ///< If empty, the project uses a palette.toml, which starts as a copy of desert.
};

/// The text of a new project. Without `pictures`, it converts the folder "renders".
std::string starter_project(const Path& palette, std::span<const Path> pictures = {});
/// The paths as the items of a TOML array: quoted, with commas between them and no brackets.
std::string toml_paths(std::span<const Path> paths);

OptionList options_of(InitJob& job);
Plan plan(const InitJob& job);

}  // namespace palkiln
