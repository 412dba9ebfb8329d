// A plain palette has no names, so an edit is read from the colours, on the surest evidence first:
//   1. Runs of the same colours stayed or were moved.
//   2. Ramps that look the same were nudged or resized, and perhaps moved.
//   3. What stands between the same neighbours as before was recoloured, and perhaps resized.
//   4. What is left was removed, unless it may be one of the new ramps. That is a doubt.

#include "palkiln/analysis/alignment.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "palkiln/palette/key_colors.h"

namespace palkiln {
namespace {

constexpr int kTellingColors = 4;  // So many in a row are not the same by chance.
constexpr int kShortestRamp = 3, kShortestFiller = 4;
constexpr double kTwinDifference = 1, kOnlyResized = 1.5;  // In CIEDE2000.

struct Run {
  int first = 0, length = 0;

  int end() const { return first + length; }
  bool is_ramp() const { return length >= kShortestRamp; }
  IndexSet entries() const { return IndexSet::range(first, end() - 1); }
  bool operator==(const Run&) const = default;
};

// One of the two palettes, cut into ramps, runs of filler and single entries.
class Side {
 public:
  explicit Side(const Palette& colors)
      : palette(colors), open(IndexSet::range(0, colors.size() - 1)) {
    for (const Srgb8 color : colors.colors) labs.push_back(to_cielab(color));
    for (int first = 0; first < colors.size(); first = static_cast<int>(segment_of.size())) {
      const Ramp* named = ramp_at(colors, first);
      const Run segment = named != nullptr ? Run{first, named->length} : segment_from(first);
      segment_of.resize(segment.end(), segment);
    }
  }

  bool is_filler(Run run) const {
    return repeats_from(segment_of[run.first].first) >=
           std::max(kShortestFiller, segment_of[run.first].length);
  }

  // The runs of open entries within `area`; if `by_segment`, cut where segments end.
  std::vector<Run> open_runs(bool by_segment, Run area = {0, kPaletteSize}) const {
    std::vector<Run> runs;
    for (const int index : (open & area.entries()).indices()) {
      if (runs.empty() || runs.back().end() != index ||
          (by_segment && segment_of[index].first == index))
        runs.push_back({index});
      ++runs.back().length;
    }
    return runs;
  }

  // The segment of a piece that lacks only its ends.
  Run with_its_ends(Run piece) const {
    const Run whole = segment_of[piece.first];
    return whole.length - piece.length <= 2 ? whole : piece;
  }

  // The colour `share` of the way along a run.
  Cielab along(Run run, double share) const {
    const double place = run.first + share * (run.length - 1), part = place - std::floor(place);
    const Cielab a = labs[static_cast<int>(place)], b = labs[static_cast<int>(std::ceil(place))];
    return {a.l + (b.l - a.l) * part, a.a + (b.a - a.a) * part, a.b + (b.b - a.b) * part};
  }

  const Palette& palette;
  std::vector<Cielab> labs;
  std::vector<Run> segment_of;  // By index.
  IndexSet open;                // Not yet paired, nor given up.
  IndexSet spare;               // Given up: filler, and twins that were put to another use.

 private:
  int repeats_from(int first) const {
    int end = first;
    while (end < palette.size() && palette[end] == palette[first]) ++end;
    return end - first;
  }

  // True if the step to the entry after `index` goes on much as the step to `index` went.
  bool goes_on(int index) const {
    constexpr double kSlack = 3;
    const auto step = [&](int to) {
      return Cielab{labs[to].l - labs[to - 1].l, labs[to].a - labs[to - 1].a,
                    labs[to].b - labs[to - 1].b};
    };
    const auto dot = [](Cielab p, Cielab q) { return p.l * q.l + p.a * q.a + p.b * q.b; };
    const Cielab in = step(index), out = step(index + 1);
    const auto [small, large] = std::minmax({std::sqrt(dot(in, in)), std::sqrt(dot(out, out))});
    const bool turns_back =
        in.l * out.l < 0 && std::max(std::abs(in.l), std::abs(out.l)) > kSlack / 2;
    // Chroma may rise and then fall, as long as the hue stays.
    const Cielab before{0, labs[index - 1].a, labs[index - 1].b},
        after{0, labs[index + 1].a, labs[index + 1].b};
    const bool keeps_hue =
        dot(before, after) > 0.7 * std::sqrt(dot(before, before) * dot(after, after));
    return !turns_back && large < 3 * small + 2 * kSlack &&
           (keeps_hue || dot(in, out) > -2 * kSlack * kSlack);
  }

  Run segment_from(int first) const {
    if (repeats_from(first) >= kShortestFiller) return {first, repeats_from(first)};
    int last = first + 1;
    while (last + 1 < palette.size() && repeats_from(last + 1) < kShortestFiller && goes_on(last))
      ++last;
    const Run run{first, last - first + 1};
    return run.is_ramp() ? run : Run{first, 1};
  }
};

// Pairs old entries with new ones, on the surest evidence first.
class Aligner {
 public:
  Aligner(const Palette& before, const Palette& after)
      : old_(before), new_(after), map_{.lost = old_.open} {}

  const EntryMap& map() const { return map_; }

  // Pairs runs of the same colours among the old entries `among`, longest first, if they have so
  // many different colours.
  void pair_equal_runs(int least_colors, const IndexSet& among = IndexSet::all()) {
    std::multimap<Srgb8, int> places;
    for (const int index : new_.open.indices()) places.emplace(new_.palette[index], index);
    const auto are_equal = [&](int from, int to) {
      return std::min(from, to) >= 0 && std::max(from, to) < kPaletteSize && among.contains(from) &&
             old_.open.contains(from) && new_.open.contains(to) &&
             old_.palette[from] == new_.palette[to];
    };
    while (true) {
      std::tuple<int, int, int, bool> best{};
      Run from, to;
      for (const int start : (old_.open & among).indices()) {
        for (auto [place, end] = places.equal_range(old_.palette[start]); place != end; ++place) {
          const int target = place->second;
          if (!are_equal(start, target) || are_equal(start - 1, target - 1)) continue;
          int length = 1, colors = 1;
          for (; are_equal(start + length, target + length); ++length)
            colors += old_.palette[start + length] != old_.palette[start + length - 1] ? 1 : 0;
          const std::tuple rank(colors, length, -std::abs(target - start),
                                new_.palette.usable().contains(target));
          if (colors >= least_colors && rank > best && !has_slid({start, length}, target))
            std::tie(best, from, to) = std::tuple(rank, Run{start, length}, Run{target, length});
        }
      }
      if (from.length == 0) return;
      pair(from, to);
    }
  }

  void pair_by_name() {
    old_.open = old_.open - uncovered_entries(old_.palette);
    new_.open = new_.open - uncovered_entries(new_.palette);
    for (const Ramp& was : old_.palette.ramps) {
      const auto is = std::ranges::find(new_.palette.ramps, was.name, &Ramp::name);
      if (is != new_.palette.ramps.end())
        pair_named({was.first, was.length}, {is->first, is->length});
    }
    pair_equal_runs(1);  // Ramps that were renamed, split or joined.
  }

  // Those that were at most moved and resized.
  void pair_unchanged_ramps() {
    pair_equal_runs(kTellingColors);
    pair_look_alikes(kOnlyResized);
  }

  void pair_by_looks(double most_difference) {
    pair_equal_runs(kTellingColors);
    pair_equal_runs(1, mostly_kept());
    give_up_spares();
    pair_look_alikes(most_difference);
    while (pair_a_gap() || pair_a_piece()) continue;
    close_up_ramps();
    pair_or_doubt_the_rest();
  }

 private:
  // Darkening a ramp can give some of its entries the colours that their neighbours had.
  bool has_slid(Run from, int target) const {
    const Run was = old_.segment_of[from.first], is = new_.segment_of[target];
    return from.length > 1 && from.end() <= was.end() && target + from.length <= is.end() &&
           was.length == is.length && from.first - was.first != target - is.first &&
           !old_.is_filler(from);
  }

  // Spreads `from` evenly over `to`.
  void pair(Run from, Run to) {
    for (int i = 0; i < from.length && from.length > 1; ++i)
      map_.follow(from.first + i, to.first + 1.0 * i * (to.length - 1) / (from.length - 1));
    if (from.length == 1) {  // It has no place along a ramp, so it keeps its colour if it can.
      map_.follow(from.first, std::ranges::min(to.entries().indices(), {}, [&](int index) {
                    return ciede2000(old_.labs[from.first], new_.labs[index]);
                  }));
    }
    old_.open = old_.open - from.entries();
    new_.open = new_.open - to.entries();
  }

  // A ramp that was resized has kept its end colours, and those are already paired. They are part
  // of the stretch all the same.
  void stretch(Run from, Run to) {
    const Run was = old_.segment_of[from.first], is = new_.segment_of[to.first];
    const auto is_kept = [&](int old_end, int new_end, int more) {
      return more > 0 && more <= 2 && map_.followed.contains(old_end) &&
             map_.to[old_end] == new_end;
    };
    if (const int more = from.first - was.first; is_kept(was.first, to.first - more, more)) {
      from = {was.first, from.length + more};
      to = {to.first - more, to.length + more};
    }
    if (const int more = was.end() - from.end();
        is_kept(was.end() - 1, to.end() + more - 1, more) && is.end() >= to.end()) {
      from.length += more;
      to.length += more;
    }
    pair(from, to);
  }

  // If colours were only added to a ramp, taken from it or put in another order, the rest keep
  // their pixels.
  void pair_named(Run from, Run to) {
    Aligner trial = *this;
    trial.new_.open = to.entries();
    trial.pair_equal_runs(1, from.entries());
    const Bytes kept = (trial.map_.followed & from.entries()).indices();
    const IndexSet others = new_.open - to.entries();
    pair(from, to);
    const auto is_in_place = [&](int index) {
      return new_.palette[map_.to[index]] == old_.palette[index];
    };
    if (std::ssize(kept) < std::min(from.length, to.length) ||
        std::ranges::all_of(kept, is_in_place))
      return;
    map_ = trial.map_;
    old_.open = trial.old_.open;
    new_.open = others | trial.new_.open;
  }

  // The old entries in pieces that are nearly all found among the new. In a recoloured ramp a few
  // colours may be found by chance, and those must stay with their ramp.
  IndexSet mostly_kept() const {
    std::set<Srgb8> colors;
    for (const int index : new_.open.indices()) colors.insert(new_.palette[index]);
    IndexSet kept;
    for (const Run piece : old_.open_runs(true)) {
      const auto found = std::ranges::count_if(piece.entries().indices(), [&](int index) {
        return colors.contains(old_.palette[index]);
      });
      if (4 * found > 3 * piece.length && !old_.is_filler(piece)) kept = kept | piece.entries();
    }
    return kept;
  }

  template <class Measure>
  double mean_along(Run from, Run to, Measure measure) const {
    constexpr int kSamples = 6;
    double sum = 0;
    for (int i = 0; i < kSamples; ++i)
      sum += measure(old_.along(from, i / (kSamples - 1.0)), new_.along(to, i / (kSamples - 1.0)));
    return sum / kSamples;
  }

  // How far the neighbour on one side of `from` and `to` is the same: 1 if it is, a little less if
  // spare entries lie between, and otherwise 0.
  double shared_neighbor(Run from, Run to, int way) const {
    int was = way < 0 ? from.first - 1 : from.end(), is = way < 0 ? to.first - 1 : to.end();
    const auto is_inside = [](const Side& side, int index) {
      return index >= 0 && index < side.palette.size();
    };
    double sureness = 1;
    for (; is_inside(old_, was) && old_.spare.contains(was); was += way) sureness = 0.9;
    for (; is_inside(new_, is) && new_.spare.contains(is); is += way) sureness = 0.9;
    if (!is_inside(old_, was) || !is_inside(new_, is))
      return is_inside(old_, was) == is_inside(new_, is) ? sureness : 0;
    return map_.followed.contains(was) && map_.to[was] == is ? sureness : 0;
  }

  // Above 0 if `to` stands where `from` stood on one side, and above kEnclosed if on both.
  static constexpr double kEnclosed = 1.85;
  double same_place(Run from, Run to) const {
    const double evidence =
        shared_neighbor(from, to, -1) + shared_neighbor(from, to, 1) + (from == to ? 1.9 : 0);
    return evidence == 0 ? 0 : evidence - std::abs(from.first - to.first) * 1e-4;
  }

  // Ramps that look as they did, though they were nudged or resized, and perhaps moved.
  void pair_look_alikes(double most_difference) {
    const std::vector<Run> olds = old_.open_runs(true), news = new_.open_runs(true);
    std::vector<std::tuple<double, std::size_t, std::size_t>> ranked;
    for (std::size_t i = 0; i < olds.size(); ++i) {
      for (std::size_t j = 0; j < news.size() && olds[i].is_ramp() && !old_.is_filler(olds[i]);
           ++j) {
        if (!news[j].is_ramp() || new_.is_filler(news[j])) continue;
        const double difference =
            mean_along(old_.with_its_ends(olds[i]), new_.with_its_ends(news[j]), ciede2000);
        if (difference < most_difference) ranked.emplace_back(difference, i, j);
      }
    }
    std::ranges::sort(ranked);
    std::vector<std::pair<Run, Run>> pairs;
    const auto has_source = [&](Run to) {
      return std::ranges::count(pairs, to, &std::pair<Run, Run>::second) != 0;
    };
    const auto has_target = [&](Run from) {
      return std::ranges::count(pairs, from, &std::pair<Run, Run>::first) != 0;
    };
    for (const auto& [difference, i, j] : ranked) {
      if (!has_target(olds[i]) && !has_source(news[j])) pairs.emplace_back(olds[i], news[j]);
    }
    // Those that stayed come first, as each tells where its neighbours belong.
    const auto is_in_place = [&](Run from, Run to) {
      return from.is_ramp() && to.is_ramp() && old_.open.contains(from.first + 1) &&
             new_.open.contains(to.first + 1) && !old_.is_filler(from) && !new_.is_filler(to) &&
             same_place(from, to) > 0;
    };
    const auto has_stayed = [&](const std::pair<Run, Run>& move) {
      return is_in_place(move.first, move.second);
    };
    for (auto move = pairs.begin(); (move = std::ranges::find_if(pairs, has_stayed)) != pairs.end();
         pairs.erase(move))
      stretch(move->first, move->second);

    // A recoloured ramp may look as another did. So a move is not believed where two recolourings
    // in place explain more.
    const auto is_chance = [&](const std::pair<Run, Run>& move) {
      return std::ranges::any_of(
                 news, [&](Run to) { return is_in_place(move.first, to) && !has_source(to); }) &&
             std::ranges::any_of(olds, [&](Run from) { return is_in_place(from, move.second); });
    };
    for (auto move = pairs.begin(); (move = std::ranges::find_if(pairs, is_chance)) != pairs.end();)
      pairs.erase(move);
    for (const auto& [from, to] : pairs) stretch(from, to);
  }

  bool has_lasting_twin(int index) const {
    return std::ranges::any_of((map_.followed | (old_.open & new_.open)).indices(), [&](int other) {
      const int now = map_.followed.contains(other) ? map_.to[other] : other;
      return other != index && new_.palette[now] == old_.palette[other] &&
             std::abs(old_.labs[index].l - old_.labs[other].l) < 3 &&
             ciede2000(old_.labs[index], old_.labs[other]) < kTwinDifference;
    });
  }

  // Filler that stayed is paired. Other filler, and twins that got quite another colour, have no
  // counterpart.
  void give_up_spares() {
    for (const int index : (old_.open & new_.open).indices()) {
      if (old_.is_filler({index, 1}) && old_.palette[index] == new_.palette[index])
        pair({index, 1}, {index, 1});
    }
    const auto is_nudged = [&](int index) {
      return new_.open.contains(index) &&
             ciede2000(old_.labs[index], new_.labs[index]) < kLargestNudge;
    };
    const auto is_kept = [&](int index) {
      return new_.open.contains(index) && old_.palette[index] == new_.palette[index];
    };
    const auto is_kept_or_spare = [&](int index) {
      return is_kept(index) || (!is_nudged(index) && has_lasting_twin(index));
    };
    for (const Run piece : old_.open_runs(true)) {
      if (!old_.is_filler(piece) &&
          !std::ranges::all_of(piece.entries().indices(), is_kept_or_spare))
        continue;
      for (const int index : piece.entries().indices()) {
        if (is_kept(index)) {
          pair({index, 1}, {index, 1});
        } else {
          old_.spare.insert(index);
        }
      }
    }
    for (const Run piece : new_.open_runs(true)) {
      if (new_.is_filler(piece)) new_.spare = new_.spare | piece.entries();
    }
    old_.open = old_.open - old_.spare;
    new_.open = new_.open - new_.spare;
  }

  // The best placed pair of open runs that `suits`, if any is placed better than `least`.
  template <class Suits>
  std::optional<std::pair<Run, Run>> best_placed(bool by_segment, double least, Suits suits) const {
    std::optional<std::pair<Run, Run>> best;
    const std::vector<Run> news = new_.open_runs(by_segment);
    for (const Run from : old_.open_runs(by_segment)) {
      for (const Run to : news) {
        if (const double evidence = same_place(from, to); evidence > least && suits(from, to)) {
          least = evidence;
          best = {from, to};
        }
      }
    }
    return best;
  }

  bool have_like_pieces(Run from, Run to) const {
    const std::vector<Run> olds = old_.open_runs(true, from), news = new_.open_runs(true, to);
    if (olds.size() != news.size()) return false;
    for (std::size_t i = 0; i < olds.size(); ++i) {
      // The middle of a ramp counts as a ramp, however little is left of it.
      if (olds[i].length != news[i].length &&
          !(old_.segment_of[olds[i].first].is_ramp() && new_.segment_of[news[i].first].is_ramp()))
        return false;
    }
    return true;
  }

  // What lies between the same neighbours as before was recoloured, and perhaps resized.
  bool pair_a_gap() {
    const auto gap = best_placed(false, kEnclosed, [&](Run from, Run to) {
      return from.length == to.length || have_like_pieces(from, to);
    });
    if (!gap) return false;
    const std::vector<Run> olds = old_.open_runs(true, gap->first),
                           news = new_.open_runs(true, gap->second);
    // Where a ramp ends can be unclear by an entry, so equal gaps need more than that to differ.
    const bool is_resized = have_like_pieces(gap->first, gap->second) &&
                            (gap->first.length != gap->second.length ||
                             !std::ranges::equal(olds, news, [](Run from, Run to) {
                               return std::abs(from.length - to.length) <= 1;
                             }));
    for (std::size_t i = 0; i < olds.size() && is_resized; ++i) stretch(olds[i], news[i]);
    if (!is_resized) pair(gap->first, gap->second);
    return true;
  }

  // So was a piece of the same length beside one of its old neighbours.
  bool pair_a_piece() {
    const auto piece = best_placed(true, 0, [&](Run from, Run to) {
      return from.length == to.length &&
             (from.is_ramp() || same_place(from, to) > kEnclosed ||
              ciede2000(old_.labs[from.first], new_.labs[to.first]) < kLargestNudge);
    });
    if (piece) pair(piece->first, piece->second);
    return piece.has_value();
  }

  // Entries that were taken out of the middle of a ramp keep their place along it.
  void close_up_ramps() {
    for (const Run piece : old_.open_runs(true)) {
      const Run ramp = old_.segment_of[piece.first];
      if (piece.first == ramp.first || piece.end() == ramp.end() ||
          !map_.followed.contains(piece.first - 1) || !map_.followed.contains(piece.end()) ||
          map_.to[piece.end()] != map_.to[piece.first - 1] + 1)
        continue;
      pair({piece.first - 1, piece.length + 2}, {map_.to[piece.first - 1], 2});
    }
  }

  // A ramp that is left over was removed, or else recoloured and moved to where a new ramp is. It
  // is followed only if exactly one of those has its lightness all along.
  void pair_or_doubt_the_rest() {
    constexpr double kSameLightness = 3;
    const auto ramps_of = [](const Side& side) {
      std::vector<Run> ramps = side.open_runs(true);
      std::erase_if(ramps, [](Run run) { return !run.is_ramp(); });
      return ramps;
    };
    const auto difference = [&](Run from, Run to) {
      return mean_along(from, to, [](Cielab p, Cielab q) { return std::abs(p.l - q.l); });
    };
    const std::vector<Run> olds = ramps_of(old_), news = ramps_of(new_);
    for (const Run from : olds) {
      const auto is_like = [&](Run to) { return difference(from, to) < kSameLightness; };
      const auto to = std::ranges::find_if(news, is_like);
      if (std::ranges::count_if(news, is_like) == 1 &&
          std::ranges::count_if(
              olds, [&](Run other) { return difference(other, *to) < kSameLightness; }) == 1)
        stretch(from, *to);
    }
    const auto doubt = [&](Run from, Run to) {
      map_.doubts.push_back({from.entries(), to.entries()});
      old_.open = old_.open - from.entries();
      new_.open = new_.open - to.entries();
    };
    while (const auto gap = best_placed(
               false, kEnclosed, [](Run from, Run to) { return from.is_ramp() && to.is_ramp(); }))
      doubt(gap->first, gap->second);
    while (!ramps_of(old_).empty() && !ramps_of(new_).empty()) {
      const auto misfit = [&](Run from, Run to) {
        return std::tuple(to.length != from.length, -same_place(from, to), difference(from, to));
      };
      const auto best_for = [&](Run from) {
        return std::ranges::min(ramps_of(new_), {}, std::bind_front(misfit, from));
      };
      const Run from =
          std::ranges::min(ramps_of(old_), {}, [&](Run run) { return misfit(run, best_for(run)); });
      doubt(from, best_for(from));
    }
  }

  Side old_, new_;
  EntryMap map_;
};

// The share of a palette's colours that `entries` have. Black, white and key colours do not count,
// since palettes are padded with them.
double share_of_colors(const Palette& palette, const IndexSet& entries) {
  std::set<Srgb8> all, some;
  for (int index = 0; index < palette.size(); ++index) {
    const Srgb8 color = palette[index];
    if (color == kBlack || color == kWhite || is_plainly_a_key(color)) continue;
    all.insert(color);
    if (entries.contains(index)) some.insert(color);
  }
  return all.empty() ? 0 : 1.0 * some.size() / all.size();
}

bool share_a_name(const Palette& before, const Palette& after) {
  return std::ranges::any_of(before.ramps, [&](const Ramp& ramp) {
    return ramp.length > 1 && std::ranges::count(after.ramps, ramp.name, &Ramp::name) != 0;
  });
}

// True if the followed entries rise and fall in lightness as they did.
bool keeps_its_shape(const Palette& before, const Palette& after, const EntryMap& map) {
  double x = 0, y = 0, xx = 0, yy = 0, xy = 0;
  for (const std::uint8_t index : map.followed.indices()) {
    const double was = to_oklab(before[index]).l, is = to_oklab(after[map.to[index]]).l;
    x += was, y += is, xx += was * was, yy += is * is, xy += was * is;
  }
  const auto count = static_cast<double>(map.followed.size());
  return 2 * count >= before.size() &&
         count * xy - x * y > 0.93 * std::sqrt((count * xx - x * x) * (count * yy - y * y));
}

}  // namespace

bool are_related(const Palette& before, const Palette& after) {
  constexpr double kEnough = 0.25;
  if (share_a_name(before, after)) return true;
  IndexSet in_place;
  for (int index = 0; index < std::min(before.size(), after.size()); ++index) {
    if (before[index] == after[index] ||
        ciede2000(to_cielab(before[index]), to_cielab(after[index])) < kLargestNudge)
      in_place.insert(index);
  }
  if (share_of_colors(before, in_place) > 2 * kEnough) return true;
  Aligner aligner(before, after);
  aligner.pair_unchanged_ramps();
  const EntryMap& map = aligner.map();
  IndexSet targets = in_place;
  targets = targets | map.image_of(map.followed);
  return share_of_colors(before, in_place | map.followed) >= kEnough &&
         share_of_colors(after, targets) >= kEnough;
}

EntryMap align(const Palette& before, const Palette& after) {
  Aligner aligner(before, after);
  if (share_a_name(before, after)) {
    aligner.pair_by_name();
    return aligner.map();
  }
  Aligner stricter = aligner;
  aligner.pair_by_looks(kLargestNudge);
  if (aligner.map().doubts.empty()) return aligner.map();
  // A likeness by chance leaves two ramps without their own counterparts.
  stricter.pair_by_looks(kOnlyResized);
  return stricter.map().doubts.empty() ? stricter.map() : aligner.map();
}

EntryMap align_if_related(const Palette& before, const Palette& after) {
  if (are_related(before, after)) return align(before, after);
  // Many of the same colours in another order are a palette that was sorted. A few are chance.
  Aligner aligner(before, after);
  aligner.pair_equal_runs(1);
  EntryMap map = aligner.map();
  if (share_of_colors(before, map.followed) < 0.25) {
    map = {};
    for (int index = 0; index < std::min(before.size(), after.size()); ++index) {
      if (before[index] == after[index]) map.follow(index, index);
    }
  }
  map.lost = {};
  return map;
}

EntryMap align_saves(const Palette& before, const Palette& after) {
  EntryMap map = align(before, after);
  if (are_related(before, after) || keeps_its_shape(before, after, map)) return map;
  map = align_if_related(before, after);
  const IndexSet all = IndexSet::range(0, before.size() - 1);
  map.lose(all - map.followed);
  if (share_of_colors(before, map.followed) < 0.25) {
    const IndexSet both = all & IndexSet::range(0, after.size() - 1);
    map.doubts = {{both, both}};
  }
  return map;
}

}  // namespace palkiln
