#pragma once

#include <map>
#include <vector>

#include "palkiln/jobs/wad/wad_section.h"

namespace palkiln {

/// What is in a job's input folders, by the kind of lump that it becomes.
struct WadSources {
  std::map<WadSection::Kind, std::vector<Path>> by_kind;
  Path own_palette;  ///< The mod's PLAYPAL, if it has one.
  Warnings warnings;
};

WadSources find_sources(const WadJob& job, const Game& game, const Selection& selection);

}  // namespace palkiln
