#pragma once

#include <cstdint>
#include <span>

#include "palkiln/values.h"

namespace palkiln {

/// The values that occur among `indices`.
IndexSet index_census(std::span<const std::uint8_t> indices);

}  // namespace palkiln
