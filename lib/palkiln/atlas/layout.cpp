#include "palkiln/atlas/layout.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <tuple>

#include "palkiln/atlas/search.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

using Members = std::vector<std::size_t>;

struct Page {
  Size size;
  Packing cells;
};

std::optional<Page> smallest_pot_page(std::span<const Size> cells, const LayoutOptions& options) {
  const Size largest = largest_page(options);
  std::vector<Size> pages;
  for (int width = 1; width <= largest.width; width *= 2) {
    for (int height = 1; height <= largest.height; height *= 2) {
      if (!options.square || width == height) pages.push_back({width, height});
    }
  }
  std::ranges::sort(pages, {}, [](Size page) {
    return std::tuple(page.area(), page.width + page.height, page.height);
  });
  for (const Size page : pages) {
    if (auto packing = pack_into(cells, Grid(options.spacing).bin_for(page), options.pack, 4))
      return Page{page, *packing};
  }
  return std::nullopt;
}

std::optional<Page> smallest_square_page(std::span<const Size> cells,
                                         const LayoutOptions& options) {
  const Grid grid(options.spacing);
  std::optional<Page> best;
  const int largest = grid.bin_for(largest_page(options)).width;
  for (int too_small = 0, enough = largest + 1; too_small + 1 < enough;) {
    const int side = best ? (too_small + enough) / 2 : largest;
    const std::optional<Packing> packing = pack_into(cells, {side, side}, options.pack, 4);
    if (packing) best = {grid.page_for({side, side}), *packing};
    (packing ? enough : too_small) = side;
  }
  return best;
}

std::optional<Page> one_page(std::span<const Size> cells, const LayoutOptions& options) {
  if (!options.size && options.pot) return smallest_pot_page(cells, options);
  if (!options.size && options.square) return smallest_square_page(cells, options);
  const Grid grid(options.spacing);
  const Size bin = grid.bin_for(largest_page(options));
  const auto packing =
      options.size ? pack_into(cells, bin, options.pack) : pack_tightly(cells, bin, options.pack);
  if (!packing) return std::nullopt;
  return Page{options.size.value_or(grid.page_for(extent_of(*packing))), *packing};
}

class Pager {
 public:
  Pager(std::span<const LayoutItem> items, const LayoutOptions& options)
      : items_(items),
        options_(options),
        grid_(options.spacing),
        bin_(grid_.bin_for(largest_page(options))) {
    layout_.placements.resize(items.size());
  }

  Layout run() {
    std::map<std::string_view, std::size_t> firsts;
    std::array<Members, 2> kinds;
    for (std::size_t i = 0; i < items_.size(); ++i) {
      check_fits(items_[i], options_);
      if (firsts.emplace(items_[i].content, i).second)
        kinds[options_.split_alpha && !items_[i].is_opaque ? 1 : 0].push_back(i);
    }
    for (const Members& members : kinds) add_pages(members);
    for (std::size_t i = 0; i < items_.size(); ++i)
      layout_.placements[i] = layout_.placements[firsts[items_[i].content]];
    return layout_;
  }

 private:
  std::vector<Size> cells_of(const Members& members) const {
    std::vector<Size> cells;
    for (const std::size_t i : members) cells.push_back(grid_.cell_for(items_[i].size));
    return cells;
  }

  void add_page(const Members& members, const Page& page) {
    for (std::size_t k = 0; k < members.size(); ++k) {
      layout_.placements[members[k]] = placement_in(grid_, static_cast<int>(layout_.pages.size()),
                                                    page.cells[k], items_[members[k]].size);
    }
    layout_.pages.push_back(page.size);
  }

  // Puts in all of the group, or none of it.
  bool insert_whole(const Members& group, Bin& bin, Packing& cells) const {
    std::optional<Bin> before;
    if (group.size() > 1) before = bin;
    const std::size_t count = cells.size();
    for (const Size cell : cells_of(group)) {
      const std::optional<Rect> taken = bin.insert(cell);
      if (!taken) {
        if (before) bin = std::move(*before);
        cells.resize(count);
        return false;
      }
      cells.push_back(*taken);
    }
    return true;
  }

  // The groups that must share a page, tallest first. An animation is one group, unless it is too
  // large for a page.
  std::vector<Members> groups_of(const Members& members) const {
    std::vector<Members> animations;
    std::map<std::string_view, std::size_t> positions;
    for (const std::size_t k : sorted_order(cells_of(members), Order::kHeight)) {
      const std::string& animation = items_[members[k]].animation;
      const std::size_t position =
          animation.empty() ? animations.size()
                            : positions.emplace(animation, animations.size()).first->second;
      (position == animations.size() ? animations.emplace_back() : animations[position])
          .push_back(members[k]);
    }
    std::vector<Members> groups;
    for (const Members& animation : animations) {
      Bin empty(bin_, options_.pack);
      if (Packing ignored; insert_whole(animation, empty, ignored)) {
        groups.push_back(animation);
      } else {
        for (const std::size_t i : animation) groups.push_back({i});
      }
    }
    return groups;
  }

  void add_pages(Members members) {
    std::vector<Members> groups;
    while (!members.empty()) {
      if (const std::optional<Page> last = one_page(cells_of(members), options_))
        return add_page(members, *last);
      if (groups.empty()) groups = groups_of(members);
      Bin bin(bin_, options_.pack);
      Page page{largest_page(options_)};
      Members taken;
      members.clear();
      std::erase_if(groups, [&](const Members& group) {
        const bool fits = insert_whole(group, bin, page.cells);
        std::ranges::copy(group, std::back_inserter(fits ? taken : members));
        return fits;
      });
      if (!options_.size && !options_.pot && !options_.square)
        page.size = grid_.page_for(extent_of(page.cells));
      add_page(taken, page);
    }
  }

  std::span<const LayoutItem> items_;
  const LayoutOptions& options_;
  Grid grid_;
  Size bin_;
  Layout layout_;
};

std::size_t count_split_animations(std::span<const LayoutItem> items, const Layout& layout) {
  std::map<std::string_view, int> pages;
  std::set<std::string_view> split;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const int page = layout.placements[i].page;
    if (!items[i].animation.empty() &&
        pages.emplace(items[i].animation, page).first->second != page)
      split.insert(items[i].animation);
  }
  return split.size();
}

}  // namespace

Size largest_page(const LayoutOptions& options) {
  if (options.size) return *options.size;
  const Grid grid(options.spacing);
  Size page = options.max_size;
  if (options.square) page.width = page.height = std::min(page.width, page.height);
  if (options.pot)
    return {static_cast<int>(std::bit_floor<unsigned>(page.width)),
            static_cast<int>(std::bit_floor<unsigned>(page.height))};
  // Rounding to whole units must not take a page past the limit.
  while (page.width > 0 && grid.page_for(grid.bin_for(page)).width > options.max_size.width)
    --page.width;
  while (page.height > 0 && grid.page_for(grid.bin_for(page)).height > options.max_size.height)
    --page.height;
  if (options.square) page.width = page.height = std::min(page.width, page.height);
  return page;
}

void check_fits(const LayoutItem& item, const LayoutOptions& options) {
  const Grid grid(options.spacing);
  const Size page = largest_page(options);
  const Size cell = grid.cell_for(item.size);
  if (fits_in(laid_flat(cell, grid.bin_for(page), options.pack.rotate), grid.bin_for(page))) return;
  const Size needed = grid.page_for(cell);
  throw Error("{}: it needs a page of {}x{}, and the largest is {}x{}; raise {}", item.name,
              needed.width, needed.height, page.width, page.height,
              options.size ? Flag("--size") : Flag("--max-size"));
}

Placement placement_in(const Grid& grid, int page, Rect cell, Size size) {
  const bool is_rotated = cell.size() != grid.cell_for(size);
  return {page, grid.frame_in(cell, is_rotated ? turned(size) : size), is_rotated};
}

Layout lay_out(std::span<const LayoutItem> items, const LayoutOptions& options) {
  Layout shared = Pager(items, options).run();
  const std::size_t splits = count_split_animations(items, shared);
  if (splits == 0) return shared;

  // A frame that two animations share may have to be stored for each.
  std::vector<LayoutItem> apart(items.begin(), items.end());
  for (LayoutItem& item : apart) item.content += '/' + item.animation;
  const Layout repeated = Pager(apart, options).run();
  return count_split_animations(items, repeated) < splits ? repeated : shared;
}

}  // namespace palkiln
