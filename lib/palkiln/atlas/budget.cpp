#include "palkiln/atlas/budget.h"

#include <algorithm>
#include <bit>
#include <set>

namespace palkiln {

std::uint64_t gpu_bytes(const Sheet& sheet, const GpuFormat& format, int levels) {
  const auto blocks = [&](int side) {
    return std::max((side + format.block_side - 1) / format.block_side, format.needs_pot ? 2 : 1);
  };
  std::uint64_t total = 0;
  for (Size page : sheet.layout.pages) {
    if (format.needs_pot)
      page = {static_cast<int>(std::bit_ceil<unsigned>(page.width)),
              static_cast<int>(std::bit_ceil<unsigned>(page.height))};
    for (int level = 0; level < std::min(levels, full_level_count(page)); ++level) {
      const Size size = level_size(page, level);
      total += Size{blocks(size.width), blocks(size.height)}.area() * format.block_bytes;
    }
  }
  return total * (sheet.is_array ? sheet.sprites.size() : 1);
}

Areas measure_areas(const Sheet& sheet, const Spacing& spacing) {
  Areas areas{.pages = gpu_bytes(sheet, kGpuFormats[0], 1)};
  if (sheet.is_array) return {areas.pages, areas.pages};
  const Grid grid(spacing);
  for (const Placement& placement :
       std::set(sheet.layout.placements.begin(), sheet.layout.placements.end())) {
    areas.sprites += placement.frame.size().area();
    areas.padding +=
        grid.pixels_of(grid.cell_for(placement.frame.size())) - placement.frame.size().area();
  }
  areas.padding =
      std::min(areas.padding, areas.pages - areas.sprites);  // Padding may overhang the page.
  return areas;
}

}  // namespace palkiln
