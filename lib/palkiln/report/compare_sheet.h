#pragma once

#include <optional>
#include <span>

#include "palkiln/report/comparison.h"

namespace palkiln {

/// The most pictures that a sheet shows.
inline constexpr std::size_t kSheetPictures = 4;

/// Says in two sentences which variants are closest. Requires figures of at least one picture.
std::string verdict_of(const Comparison& comparison, const Figures& total);

/// A column for the source and one for each variant, the classic one first; for each picture, a row
/// for each of some lights. A cell has the whole picture, without empty borders, and a close-up of
/// where the variants differ most. `total` is over all the pictures, shown or not. With `zoom` the
/// whole is enlarged by that factor, and only the middle of a large picture is shown.
RgbaImage draw_picture_sheet(const Comparison& comparison,
                             std::span<const ComparedPicture> pictures, const Figures& total,
                             std::optional<int> zoom);

/// The shades in true colour and under each variant's colormap, with a close-up and the figures.
RgbaImage draw_colormap_sheet(const Comparison& comparison, std::optional<int> zoom);

}  // namespace palkiln
