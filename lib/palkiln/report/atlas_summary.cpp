#include "palkiln/report/atlas_summary.h"

#include <algorithm>

#include <fmt/format.h>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

double percent(std::uint64_t part, std::uint64_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

// The area of an array whose layers are as large as the largest sprite.
std::uint64_t array_area(const Sheet& sheet) {
  Size layer;
  for (const Sprite& sprite : sheet.sprites)
    layer = {std::max(layer.width, sprite.source_size.width),
             std::max(layer.height, sprite.source_size.height)};
  return layer.area() * sheet.sprites.size();
}

}  // namespace

AtlasSummary summarize_atlas(const Sheet& sheet, const Spacing& spacing, std::uint64_t page_bytes,
                             std::uint64_t loose_bytes) {
  const Areas areas = measure_areas(sheet, spacing);
  AtlasSummary summary;
  Json::Array pages;
  std::vector<std::string> sizes;
  for (const Size page : sheet.layout.pages) {
    pages.emplace_back(Json::Object{{"width", page.width}, {"height", page.height}});
    sizes.push_back(fmt::format("{}x{}", page.width, page.height));
  }
  summary.lines = {fmt::format("pages {}: fill {:.1f}%, padding {:.1f}%", join(sizes, ", "),
                               areas.fill_permille() / 10.0, percent(areas.padding, areas.pages)),
                   fmt::format("files: {} bytes of pages, from {} bytes of loose files", page_bytes,
                               loose_bytes),
                   fmt::format("{:<12}{:>14}{:>16}", "GPU bytes", "without mips", "with all mips")};
  Json::Object memory;
  for (const GpuFormat& format : kGpuFormats) {
    const std::uint64_t bare = gpu_bytes(sheet, format, 1);
    const std::uint64_t full = gpu_bytes(sheet, format, kAllLevels);
    summary.lines.push_back(fmt::format("  {:<10}{:>14}{:>16}", format.name, bare, full));
    memory.emplace_back(format.name, Json::Object{{"without_mips", bare}, {"with_mips", full}});
  }
  const bool array_is_cheaper =
      !sheet.is_array && spacing.levels > 1 && array_area(sheet) < areas.pages;
  if (array_is_cheaper) {
    summary.lines.push_back(fmt::format("--array needs no padding, and would take {:.0f}% less",
                                        100 - percent(array_area(sheet), areas.pages)));
  }
  summary.figures = {{"sprites", sheet.sprites.size()},
                     {"pages", pages},
                     {"fill_permille", areas.fill_permille()},
                     {"padding_permille", 1000 * areas.padding / areas.pages},
                     {"page_bytes", page_bytes},
                     {"loose_bytes", loose_bytes},
                     {"gpu_bytes", memory},
                     {"array_is_cheaper", array_is_cheaper}};
  return summary;
}

}  // namespace palkiln
