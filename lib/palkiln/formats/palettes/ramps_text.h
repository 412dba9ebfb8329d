// Changes to the text of a palette of ramps, which keep its comments and its order.
#pragma once

#include <span>
#include <string_view>

#include "palkiln/formats/toml_text.h"
#include "palkiln/values.h"

namespace palkiln {

/// Throws Error if no `[[ramp]]` has this name.
const TomlValue& ramp_table(const TomlText& text, std::string_view name);

/// Sets a ramp's `key`, which is "colors" or "stops", to `colors`, and removes the keys that gave
/// the ramp its colours before. `length` is the ramp's number of entries.
void set_ramp_colors(TomlText& text, std::string_view name, std::string_view key,
                     std::span<const Srgb8> colors, int length);

/// The file `bytes` with the colours and the spare ramps of `palette`, whose other ramps must have
/// the names and places that the file gives them.
Bytes rewrite_ramps(ByteView bytes, const Palette& palette);

}  // namespace palkiln
