#pragma once

#include <array>
#include <optional>

#include "palkiln/base/names.h"
#include "palkiln/palette/index_set.h"

namespace palkiln {

/// An engine with rules of its own. Where there is no Engine, the user's own engine is meant.
enum class Engine { kDoom, kHeretic, kHexen, kQuake, kBuild };

inline constexpr auto kEngineNames = std::to_array<Named<Engine>>({
    {"doom", Engine::kDoom},
    {"heretic", Engine::kHeretic},
    {"hexen", Engine::kHexen},
    {"quake", Engine::kQuake},
    {"build", Engine::kBuild},
});

constexpr bool is_doom_family(std::optional<Engine> engine) {
  return engine == Engine::kDoom || engine == Engine::kHeretic || engine == Engine::kHexen;
}

/// Doom's family has none: its pictures leave their holes out.
constexpr std::optional<std::uint8_t> transparent_index_of(Engine engine) {
  return is_doom_family(engine) ? std::nullopt : std::optional<std::uint8_t>(255);
}

inline IndexSet fullbrights_of(Engine engine) {
  return engine == Engine::kQuake ? IndexSet::range(224, 255) : IndexSet();
}

}  // namespace palkiln
