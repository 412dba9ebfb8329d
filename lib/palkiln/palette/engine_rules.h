// The entries of a palette that each engine reserves.
#pragma once

#include <optional>

#include "palkiln/values.h"

namespace palkiln {

constexpr bool is_doom_family(std::optional<Engine> engine) {
  return engine == Engine::kDoom || engine == Engine::kHeretic || engine == Engine::kHexen;
}

/// Heretic and Hexen, which share most of their departures from Doom.
constexpr bool is_raven(std::optional<Engine> engine) {
  return engine == Engine::kHeretic || engine == Engine::kHexen;
}

/// Doom's family has no transparent index: its pictures leave their holes out.
constexpr std::optional<std::uint8_t> transparent_index_of(Engine engine) {
  return is_doom_family(engine) ? std::nullopt : std::optional<std::uint8_t>(255);
}

inline IndexSet fullbrights_of(Engine engine) {
  return engine == Engine::kQuake ? IndexSet::range(224, 255) : IndexSet();
}

}  // namespace palkiln
