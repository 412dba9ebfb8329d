// The search has two stages. The first packs the rectangles, in sorted orders, into bins of many
// widths. The second takes the most promising of those trials and sets a bin just smaller than the
// best so far. It then swaps rectangles in the order, and keeps each swap that leaves no more area
// unpacked. Trials do not depend on each other within a round, so the thread count cannot change
// the result.

#include "palkiln/atlas/search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "palkiln/atlas/skyline.h"
#include "palkiln/base/parallel.h"

namespace palkiln {
namespace {

constexpr std::array kOrders = {Order::kHeight, Order::kArea, Order::kLongSide, Order::kWidth,
                                Order::kPerimeter};

// About the number of rectangles that the skyline packer may place.
std::size_t work_for(Effort effort) {
  return effort == Effort::kFast ? 200'000 : effort == Effort::kNormal ? 5'000'000 : 70'000'000;
}

std::size_t total_area(std::span<const Size> sizes) {
  std::size_t area = 0;
  for (const Size size : sizes) area += size.area();
  return area;
}

bool uses_skyline(const PackOptions& options) {
  return options.packer == Packer::kMaxRects && options.heuristic == Heuristic::kAuto;
}

struct Method {
  PackOptions options;
  Order order;
};

std::vector<Method> methods_for(PackOptions options) {
  if (options.packer == Packer::kShelf) return {{options, Order::kHeight}};
  std::vector<Heuristic> heuristics = {options.heuristic};
  if (uses_skyline(options))
    heuristics = {Heuristic::kBottomLeft, Heuristic::kShortSide, Heuristic::kArea,
                  Heuristic::kContact, Heuristic::kLongSide};
  std::vector<Method> methods;
  for (const Order order : kOrders) {
    for (const Heuristic heuristic : heuristics) {
      options.heuristic = heuristic;
      methods.push_back({options, order});
    }
  }
  return methods;
}

// How many runs of MaxRects take as long as `work` placements on a skyline.
std::size_t max_rects_runs(std::size_t work, std::size_t count) {
  return std::max<std::size_t>(1, work / (count * (8 + count / 32)));
}

std::vector<Size> all_laid_flat(std::span<const Size> sizes, Size bin, bool may_turn) {
  std::vector<Size> flat;
  for (const Size size : sizes) flat.push_back(laid_flat(size, bin, may_turn));
  return flat;
}

std::optional<Packing> pack_with(std::span<const Size> sizes, Size bin_size, const Method& method) {
  Bin bin(bin_size, method.options);
  Packing packing(sizes.size());
  for (const std::size_t i :
       sorted_order(all_laid_flat(sizes, bin_size, method.options.rotate), method.order)) {
    const std::optional<Rect> rect = bin.insert(sizes[i]);
    if (!rect) return std::nullopt;
    packing[i] = *rect;
  }
  return packing;
}

// Improves the order in which the skyline packer gets the rectangles, by hill climbing. With
// `is_on_side`, it packs columns instead of rows.
class Climber {
 public:
  Climber(std::span<const Size> sizes, Size bin, Order order, bool is_on_side, bool may_turn,
          unsigned seed)
      : is_on_side_(is_on_side), may_turn_(may_turn), random_(seed) {
    std::vector<Size> own;
    for (const Size size : sizes)
      own.push_back(laid_flat(as_packed(size), as_packed(bin), may_turn));
    positions_ = sorted_order(own, order);
    for (const std::size_t i : positions_) sizes_.push_back(own[i]);
  }

  // Tries changes to the order until all the rectangles fit `bin`. Each try takes one from `runs`.
  std::optional<Packing> fit(Size bin, std::size_t& runs) {
    std::size_t least_left = std::numeric_limits<std::size_t>::max();
    for (bool is_first = true; runs > 0; is_first = false) {
      --runs;
      const std::size_t a = random_() % sizes_.size();
      const std::size_t b = is_first ? a : random_() % sizes_.size();
      const bool turns = may_turn_ && !is_first && random_() % 2 == 0;
      change(a, b, turns);
      const std::vector<Rect> rects = pack_skyline(sizes_, as_packed(bin));
      std::size_t left = 0;
      for (std::size_t i = 0; i < rects.size(); ++i)
        left += rects[i].width == 0 ? sizes_[i].area() : 0;
      if (left == 0) return in_given_order(rects);
      if (left > least_left) change(a, b, turns);
      least_left = std::min(least_left, left);
    }
    return std::nullopt;
  }

 private:
  Size as_packed(Size size) const { return is_on_side_ ? turned(size) : size; }

  // Turns rectangle `a`, or swaps it with `b`. The same call again undoes the change.
  void change(std::size_t a, std::size_t b, bool turns) {
    if (turns) {
      sizes_[a] = turned(sizes_[a]);
    } else {
      std::swap(sizes_[a], sizes_[b]);
      std::swap(positions_[a], positions_[b]);
    }
  }

  Packing in_given_order(const std::vector<Rect>& rects) const {
    Packing packing(rects.size());
    for (std::size_t i = 0; i < rects.size(); ++i) {
      const Rect p = rects[i];
      packing[positions_[i]] = is_on_side_ ? Rect{p.y, p.x, p.height, p.width} : p;
    }
    return packing;
  }

  bool is_on_side_, may_turn_;
  std::mt19937 random_;
  std::vector<std::size_t> positions_;
  std::vector<Size> sizes_;
};

// Less area wins, and then the squarer shape.
std::pair<std::size_t, int> rank_of(const std::optional<Packing>& packing) {
  if (!packing) return {std::numeric_limits<std::size_t>::max(), 0};
  const Size extent = extent_of(*packing);
  return {extent.area(), extent.width + extent.height};
}

class Search {
 public:
  Search(std::span<const Size> sizes, Size largest, const PackOptions& options)
      : sizes_(sizes), largest_(largest), options_(options), area_(total_area(sizes)) {}

  std::optional<Packing> run() {
    const std::size_t work = work_for(options_.effort);
    if (!uses_skyline(options_)) {
      try_packers(max_rects_runs(work, sizes_.size()));
      return best_;
    }
    const std::size_t runs = std::max<std::size_t>(4, work / (sizes_.size() + 20));
    std::vector<Trial> trials = spread(runs / 8 + 2);
    try_packers(max_rects_runs(work / 8, sizes_.size()));
    climb(trials, runs * 3 / 4);
    return best_;
  }

 private:
  struct Trial {
    Size bin;
    Order order;
    bool is_on_side;
    std::size_t area = 0;
  };

  // Up to `count` bins of full length, whose widths go from the narrowest that could hold
  // everything to the widest worth trying. If `count` is 1, the width is midway between.
  std::vector<Size> strips(bool is_on_side, std::size_t count) const {
    const Size limit = is_on_side ? turned(largest_) : largest_;
    int least = static_cast<int>((area_ + limit.height - 1) / limit.height);
    for (const Size size : sizes_)
      least = std::max(least, options_.rotate ? std::min(size.width, size.height)
                              : is_on_side    ? size.height
                                              : size.width);
    least = std::min(least, limit.width);
    const int most = std::clamp(static_cast<int>(std::sqrt(area_) * 1.5), least, limit.width);
    count = std::clamp<std::size_t>(count, 1, most - least + 1);
    std::vector<Size> bins;
    for (std::size_t i = 0; i < count; ++i) {
      const int width = least + static_cast<int>((most - least + 1) * (2 * i + 1) / (2 * count));
      bins.push_back(is_on_side ? Size{limit.height, width} : Size{width, limit.height});
    }
    return bins;
  }

  // The strip `bin`, cut so short that any packing which fits in it has less than `area`.
  static Size shortened(Size bin, bool is_on_side, std::size_t area) {
    int& length = is_on_side ? bin.width : bin.height;
    length = static_cast<int>(
        std::min<std::size_t>(length, (area - 1) / (is_on_side ? bin.height : bin.width)));
    return bin;
  }

  // Runs trials in parallel, a few at a time so that their packings need little memory.
  void keep_best(std::size_t count,
                 const std::function<std::optional<Packing>(std::size_t)>& trial) {
    constexpr std::size_t kRound = 16;
    for (std::size_t first = 0; first < count; first += kRound) {
      std::vector<std::optional<Packing>> results(std::min(kRound, count - first));
      parallel_for(results.size(), [&](std::size_t i) { results[i] = trial(first + i); });
      for (auto& result : results) {
        if (rank_of(result) < rank_of(best_)) best_ = std::move(result);
      }
    }
  }

  void try_packers(std::size_t runs) {
    constexpr int kBisections = 10;
    std::vector<Method> methods = methods_for(options_);
    methods.resize(std::clamp<std::size_t>(runs / 64, 1, methods.size()));
    const std::vector<Size> bins = strips(false, runs / methods.size() / 2 + 1);
    keep_best(bins.size() * methods.size(), [&](std::size_t i) {
      const Method& method = methods[i / bins.size()];
      const Size bin = bins[i % bins.size()];
      std::optional<Packing> found =
          pack_with(sizes_, shortened(bin, false, rank_of(best_).first), method);
      // Heuristics that do not keep to the top spread over all the height that they are given, so
      // their least height is found by bisection.
      const bool keeps_to_top = method.options.packer == Packer::kShelf ||
                                method.options.heuristic == Heuristic::kBottomLeft;
      int too_short = static_cast<int>((area_ - 1) / bin.width);
      for (int step = 0; found && !keeps_to_top && step < kBisections; ++step) {
        const int height = (too_short + extent_of(*found).height) / 2;
        if (height == too_short) break;
        std::optional<Packing> tighter = pack_with(sizes_, {bin.width, height}, method);
        if (tighter)
          found = std::move(tighter);
        else
          too_short = height;
      }
      return found;
    });
    if (!best_) best_ = pack_into(sizes_, largest_, options_, 4);
  }

  Climber climber_for(const Trial& trial, unsigned seed) const {
    return {sizes_, trial.bin, trial.order, trial.is_on_side, options_.rotate, seed};
  }

  // The first stage: packs each bin and order once. Returns the trials, best first.
  std::vector<Trial> spread(std::size_t runs) {
    std::vector<Trial> trials;
    const std::size_t orders = std::clamp<std::size_t>(runs / 16, 1, kOrders.size());
    for (const Order order : std::span(kOrders).first(orders)) {
      for (const bool is_on_side : {false, true}) {
        for (const Size bin : strips(is_on_side, runs / orders / 2))
          trials.push_back({bin, order, is_on_side});
      }
    }
    keep_best(trials.size(), [&](std::size_t i) {
      std::size_t once = 1;
      std::optional<Packing> found = climber_for(trials[i], 0).fit(trials[i].bin, once);
      trials[i].area = rank_of(found).first;
      return found;
    });
    std::ranges::stable_sort(trials, {}, &Trial::area);
    return trials;
  }

  void climb(std::span<const Trial> trials, std::size_t runs) {
    const std::size_t each = std::clamp<std::size_t>(runs / 16, 1, 4000);
    keep_best(std::min(runs / each, 4 * trials.size()), [&](std::size_t i) {
      const Trial& trial = trials[i % trials.size()];
      Climber climber = climber_for(trial, i);
      std::optional<Packing> found;
      for (std::size_t left = each; left > 0;) {
        const Size bin =
            shortened(trial.bin, trial.is_on_side, rank_of(found ? found : best_).first);
        if (bin.area() < area_) break;
        if (std::optional<Packing> better = climber.fit(bin, left)) found = std::move(better);
      }
      return found;
    });
  }

  std::span<const Size> sizes_;
  Size largest_;
  PackOptions options_;
  std::size_t area_;
  std::optional<Packing> best_;
};

}  // namespace

Size extent_of(const Packing& packing) {
  Size extent;
  for (const Rect rect : packing)
    extent = {std::max(extent.width, rect.right()), std::max(extent.height, rect.bottom())};
  return extent;
}

std::optional<Packing> pack_into(std::span<const Size> sizes, Size bin, const PackOptions& options,
                                 int tries) {
  const auto fits = [&](Size size) { return fits_in(laid_flat(size, bin, options.rotate), bin); };
  if (total_area(sizes) > bin.area() || !std::ranges::all_of(sizes, fits)) return std::nullopt;
  const std::size_t work = work_for(options.effort) / (4 * tries);
  std::vector<Method> methods = methods_for(options);
  methods.resize(std::min(methods.size(), max_rects_runs(work, sizes.size())));
  for (const Method& method : methods) {
    if (std::optional<Packing> packing = pack_with(sizes, bin, method)) return packing;
  }
  for (unsigned i = 0; i < 4 && uses_skyline(options); ++i) {
    std::size_t runs = work / 4 / (sizes.size() + 20) + 1;
    if (auto packing =
            Climber(sizes, bin, kOrders[i / 2], i % 2 == 1, options.rotate, i).fit(bin, runs))
      return packing;
  }
  return std::nullopt;
}

std::optional<Packing> pack_tightly(std::span<const Size> sizes, Size largest,
                                    const PackOptions& options) {
  if (total_area(sizes) > largest.area()) return std::nullopt;
  std::optional<Packing> found = Search(sizes, largest, options).run();
  if (options.effort != Effort::kBest) return found;

  // The short search tries other widths, and may be luckier.
  PackOptions normal = options;
  normal.effort = Effort::kNormal;
  std::optional<Packing> quick = Search(sizes, largest, normal).run();
  return rank_of(quick) < rank_of(found) ? quick : found;
}

}  // namespace palkiln
