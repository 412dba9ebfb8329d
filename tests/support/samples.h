#pragma once

#include <functional>
#include <optional>

#include "palkiln/image/image.h"
#include "palkiln/platform/files.h"

namespace palkiln {

/// A path from the project's root.
Path project_file(const Path& path);

Palette desert();

/// Random colours, some of them twice so as to force ties; with a transparent index, excluded
/// entries, and fewer than 256 in all.
Palette awkward_palette();

/// Opaque, and the same on every machine.
RgbaImage noise(Size size, unsigned seed = 1);

IndexedImage indexed(Size size, Bytes indices, std::optional<std::uint8_t> transparent = {});

/// Calls `test` with each instruction set that was compiled in and that this CPU has.
void on_every_target(const std::function<void()>& test);

}  // namespace palkiln
