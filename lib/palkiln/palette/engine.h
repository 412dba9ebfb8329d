#pragma once

namespace palkiln {

/// An engine with rules of its own. Where there is no Engine, the user's own engine is meant.
enum class Engine { kDoom, kHeretic, kHexen, kQuake, kBuild };

}  // namespace palkiln
