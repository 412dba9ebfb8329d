#pragma once

#include "palkiln/platform/folder_watch.h"
#include "palkiln/project/build.h"

namespace palkiln {

/// Watches the folder of `path`, and not the file: a save by rename replaces that.
void watch_around(FolderWatch& folders, const Path& path);

/// Watches all that the project's tables read.
void watch_sources(FolderWatch& folders, const Project& project);

/// Builds the project at `path` whenever a file of it changes, for as long as `report` returns
/// true. That hears of the first build, and then of each that did or met something new.
void watch(const Path& path, BuildOptions options,
           const std::function<bool(const Outcome&)>& report);

}  // namespace palkiln
