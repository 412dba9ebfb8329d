#include "palkiln/atlas/kept_layout.h"

#include <bit>

#include "palkiln/values.h"

namespace palkiln {
namespace {

struct OpenPage {
  Bin bin;
  std::vector<std::pair<Rect, const LayoutItem*>> kept;
  std::optional<bool> is_opaque;  // Whether its sprites are opaque; unset while it has none.
};

void check_page(Size page, const LayoutOptions& options) {
  const bool is_pot =
      std::has_single_bit<unsigned>(page.width) && std::has_single_bit<unsigned>(page.height);
  const int texel = 1 << (options.spacing.levels - 1);
  const char* flag = options.size && page != options.size                  ? "--size"
                     : !options.size && !fits_in(page, options.max_size)   ? "--max-size"
                     : options.pot && !is_pot                              ? "--pot"
                     : options.square && page.width != page.height         ? "--square"
                     : page.width % texel != 0 || page.height % texel != 0 ? "--mips"
                                                                           : nullptr;
  if (flag != nullptr)
    throw Error("{} rules out its page of {}x{}", Flag(flag), page.width, page.height);
}

void keep_placement(const LayoutItem& item, const Placement& placement, Size page_size,
                    const LayoutOptions& options, OpenPage& page) {
  const Grid grid(options.spacing);
  const std::optional<Rect> cell = grid.cell_around(placement.frame);
  const Size bin = grid.bin_for(page_size);
  if (placement.is_rotated && !options.pack.rotate)
    throw Error("{} is rotated in it, and {} is not given", item.name, Flag("--rotate"));
  if (!cell || !encloses({0, 0, bin.width, bin.height}, *cell)) {
    throw Error("the place of {} lacks the border, extrusion or alignment that the options ask for",
                item.name);
  }
  for (const auto& [other_cell, other] : page.kept) {
    if (overlap(*cell, other_cell))
      throw Error("{} and {} are closer than the padding and extrusion allow", other->name,
                  item.name);
  }
  if (options.split_alpha && page.is_opaque == !item.is_opaque)
    throw Error("{} rules out {} on the page of {}", Flag("--split-alpha"), item.name,
                page.kept[0].second->name);
  page.is_opaque = item.is_opaque;
  page.kept.emplace_back(*cell, &item);
  page.bin.occupy(*cell);
}

}  // namespace

Layout keep_layout(const OldLayout& old, std::span<const LayoutItem> items,
                   const LayoutOptions& options) {
  const Grid grid(options.spacing);
  PackOptions gap_filling = options.pack;
  gap_filling.packer = Packer::kMaxRects;
  std::vector<OpenPage> pages;
  for (const Size size : old.pages) {
    check_page(size, options);
    pages.push_back({Bin(grid.bin_for(size), gap_filling)});
  }

  // Of sprites that shared a rectangle and now differ, the first keeps it.
  Layout layout{old.pages, std::vector<Placement>(items.size())};
  std::map<Placement, std::string_view> contents;
  std::map<std::string_view, Placement> by_content;
  std::map<std::string_view, int> page_of_animation;
  std::vector<std::size_t> newcomers;
  std::vector<Size> cells;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto was = old.placements.find(items[i].name);
    if (was != old.placements.end() && was->second.upright_size() == items[i].size) {
      const Placement& placement = was->second;
      const auto [holder, is_first] = contents.emplace(placement, items[i].content);
      if (is_first)
        keep_placement(items[i], placement, old.pages[placement.page], options,
                       pages[placement.page]);
      if (holder->second == items[i].content) {
        layout.placements[i] = by_content[items[i].content] = placement;
        page_of_animation[items[i].animation] = placement.page;
        continue;
      }
    }
    newcomers.push_back(i);
    cells.push_back(grid.cell_for(items[i].size));
  }

  std::vector<std::size_t> homeless;
  std::vector<LayoutItem> overflow;
  for (const std::size_t k : sorted_order(cells, Order::kArea)) {
    const LayoutItem& item = items[newcomers[k]];
    for (std::size_t turn = 0; turn < pages.size() && !by_content.contains(item.content); ++turn) {
      const int number =
          static_cast<int>((page_of_animation[item.animation] + turn) % pages.size());
      if (options.split_alpha && pages[number].is_opaque == !item.is_opaque) continue;
      if (const std::optional<Rect> cell = pages[number].bin.insert(cells[k])) {
        by_content[item.content] = placement_in(grid, number, *cell, item.size);
        pages[number].is_opaque = item.is_opaque;
      }
    }
    if (by_content.contains(item.content)) {
      layout.placements[newcomers[k]] = by_content[item.content];
    } else {
      homeless.push_back(newcomers[k]);
      overflow.push_back(item);
    }
  }

  while (!pages.empty() && !pages.back().is_opaque.has_value())
    pages.pop_back();  // Drops empty pages at the end.
  layout.pages.resize(pages.size());
  const Layout more = lay_out(overflow, options);
  for (std::size_t k = 0; k < homeless.size(); ++k) {
    (layout.placements[homeless[k]] = more.placements[k]).page += static_cast<int>(pages.size());
  }
  layout.pages.insert(layout.pages.end(), more.pages.begin(), more.pages.end());
  return layout;
}

}  // namespace palkiln
