#pragma once

#include <span>
#include <string>
#include <vector>

#include "palkiln/values.h"

namespace palkiln {

/// What would stop Doom from loading these sprite lumps, each as a sentence. `inherited` are the
/// game's sprite lumps, which fill in what `names` leave out.
std::vector<Message> check_sprite_lumps(std::span<const std::string> names,
                                        std::span<const std::string> inherited,
                                        Engine engine = Engine::kDoom);

/// A frame and rotation that the mod must copy from the game's `lump`, as a new lump called `name`.
struct KeptView {
  std::string name, lump;
  bool is_mirrored = false;
};

/// Where `names` replace one of the two views of an inherited lump, Doom stops unless the other is
/// replaced as well. Returns each view that is left over in this way.
std::vector<KeptView> find_split_pairs(std::span<const std::string> names,
                                       std::span<const std::string> inherited);

/// A sentence for each of the game's sprites that these lumps replace only in part.
std::vector<std::string> list_kept_frames(std::span<const std::string> names,
                                          std::span<const std::string> inherited);

}  // namespace palkiln
