#pragma once

#include "palkiln/platform/folder_watch.h"
#include "palkiln/project/build.h"

namespace palkiln {

/// Watches the folder that holds `path`. A watch on the file itself would be lost when an editor
/// saves by renaming a new file over it.
void watch_around(FolderWatch& folders, const Path& path);

/// Watches all that the project's tables read.
void watch_sources(FolderWatch& folders, const Project& project);

/// Builds the project at `path` whenever one of its files changes, until `report` returns false.
/// `report` is called for the first build, and then for each build that made or removed something,
/// or whose errors differ from the last build's.
void watch(const Path& path, BuildOptions options,
           const std::function<bool(const Outcome&)>& report);

}  // namespace palkiln
