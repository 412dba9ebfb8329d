#pragma once

#include <optional>
#include <span>

#include "palkiln/report/comparison.h"

namespace palkiln {

/// As many pictures as a sheet shows.
inline constexpr std::size_t kSheetPictures = 4;

/// A column for the source and one for each variant; for each picture, a row for each light.
/// Empty borders are left out, and so is all but the middle of a large picture. The figures under
/// a cell are those of the whole picture. `zoom` suits the picture's size unless it is given.
RgbaImage draw_picture_sheet(const Comparison& comparison,
                             std::span<const ComparedPicture> pictures, std::optional<int> zoom);

/// The variants' colormaps, with their figures.
RgbaImage draw_colormap_sheet(const Comparison& comparison, std::optional<int> zoom);

}  // namespace palkiln
