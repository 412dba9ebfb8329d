#pragma once

#include <span>
#include <string>
#include <vector>

namespace palkiln {

/// What would stop Doom from loading these sprite lumps, each as a sentence. `inherited` are the
/// game's own, which fill in what the new ones leave out.
std::vector<std::string> check_sprite_lumps(std::span<const std::string> names,
                                            std::span<const std::string> inherited);

/// A sentence for each of the game's sprites that these lumps replace only in part.
std::vector<std::string> list_kept_frames(std::span<const std::string> names,
                                          std::span<const std::string> inherited);

}  // namespace palkiln
