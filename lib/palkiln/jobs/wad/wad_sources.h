#pragma once

#include <map>
#include <vector>

#include "palkiln/jobs/wad/wad_section.h"

namespace palkiln {

/// What is in a job's input folders, by the kind of lump that it becomes.
struct WadSources {
  std::map<WadSection::Kind, std::vector<Path>> by_kind;
  Path own_palette;               ///< The mod's PLAYPAL, if it has one.
  Path finale_palette;            ///< The mod's E2PAL, if it has one.
  std::vector<Path> among_walls;  ///< Files and folders in textures/ that are not walls.
  std::size_t skipped = 0;        ///< How many files are plainly no part of the mod.
  Warnings warnings;
};

/// True of the kinds of lump that the original Doom does not read.
bool is_only_for_ports(WadSection::Kind kind);

/// The folder that stands for a kind of lump. Empty for files that keep their own paths.
std::string folder_for(WadSection::Kind kind);

WadSources find_sources(const WadJob& job, const Game& game, const Selection& selection);

}  // namespace palkiln
