// Both palettes are cut into pieces: ramps, filler and single entries. Each rule then pairs some of
// the entries that are still open. `by_name` and `by_color` list the rules, the surest first.

#include "palkiln/analysis/alignment.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "palkiln/analysis/palette_check.h"
#include "palkiln/color/ciede2000.h"
#include "palkiln/palette/key_colors.h"

namespace palkiln {
namespace {

constexpr int kShortestRamp = 3;  // Any two colours would pass for a ramp.
constexpr int kBeyondChance = 4;  // Ramps often share or repeat a colour, but seldom four in a row.
constexpr double kWobble = 2;     // How far 6-bit channels put a ramp off its course, in CIELAB.
constexpr double kJump = 3;       // A ramp's step may double at a stop. Three times is a new ramp.
constexpr double kRelatedShare = 0.25;  // More colours than two palettes share by chance.

struct Run {
  int first = 0, length = 0;

  int end() const { return first + length; }
  int last() const { return end() - 1; }
  IndexSet entries() const { return IndexSet::range(first, last()); }
  auto operator<=>(const Run&) const = default;
};

// One of the two palettes.
struct Side {
  const Palette& palette;
  std::vector<Cielab> labs;
  std::vector<Run> piece;  // By index.
  IndexSet filler;         // Padding of one colour, or entries that no named ramp covers.
  IndexSet open;           // Not yet paired.

  explicit Side(const Palette& whole) : palette(whole), filler(uncovered_entries(whole)) {
    open = IndexSet::range(0, palette.size() - 1) - filler - palette.spare;
    for (const Srgb8 color : palette.colors) labs.push_back(to_cielab(color));
    for (int first = 0; first < palette.size(); first = static_cast<int>(piece.size())) {
      Run run{first, 1};
      if (const Ramp* named = ramp_at(palette, first)) {
        run.length = named->length;
      } else if (palette.ramps.empty() && repeats(first) >= kBeyondChance) {
        run.length = repeats(first);
        filler = filler | run.entries();
      } else if (palette.ramps.empty()) {
        int last = first + 1;
        while (goes_on(last)) ++last;
        if (last - first + 1 >= kShortestRamp) run.length = last - first + 1;
      }
      piece.resize(run.end(), run);
    }
  }

  int repeats(int first) const {
    int end = first;
    while (end < palette.size() && palette[end] == palette[first]) ++end;
    return end - first;
  }

  // The change of lightness from the entry before.
  double rise(int index) const { return labs[index].l - labs[index - 1].l; }

  // True if the step from `index` goes the same way as the step to it, and about as far.
  bool goes_on(int index) const {
    if (index + 1 >= palette.size() || repeats(index + 1) >= kBeyondChance) return false;
    const auto [small, large] = std::minmax(
        {ciede2000(labs[index - 1], labs[index]), ciede2000(labs[index], labs[index + 1])});
    return !is_turn(rise(index), rise(index + 1)) && large < kJump * (small + kWobble);
  }

  // True if of two steps in lightness one rises and one falls.
  static bool is_turn(double a, double b) { return a * b < 0 && std::abs(a - b) > kWobble; }

  // The runs of open entries within `area`. A gap is as long as it can be, unless cut into pieces.
  std::vector<Run> gaps(bool cuts = false, Run area = {0, kPaletteSize}) const {
    std::vector<Run> runs;
    for (const int index : (open & area.entries()).indices()) {
      if (runs.empty() || runs.back().end() != index || (cuts && piece[index].first == index))
        runs.push_back({index});
      ++runs.back().length;
    }
    return runs;
  }
  std::vector<Run> pieces(Run area = {0, kPaletteSize}) const { return gaps(true, area); }
  std::vector<Run> ramps() const {
    std::vector<Run> runs = pieces();
    std::erase_if(runs, [](Run run) { return run.length < kShortestRamp; });
    return runs;
  }
  bool is_open(Run run) const { return (run.entries() - open).empty(); }
  bool is_in_ramp(Run run) const { return piece[run.first].length >= kShortestRamp; }

  // The next entry from `index` on that is not filler, going up or down.
  std::optional<int> skip_filler(int index, int way) const {
    while (index >= 0 && index < palette.size() && filler.contains(index)) index += way;
    return index >= 0 && index < palette.size() ? std::optional(index) : std::nullopt;
  }

  std::multiset<Srgb8> colors(const IndexSet& entries) const {
    std::multiset<Srgb8> all;
    for (const int index : entries.indices()) all.insert(palette[index]);
    return all;
  }

  // Those of `runs` that have the same colours as another of them.
  IndexSet copies(const std::vector<Run>& runs) const {
    std::map<std::multiset<Srgb8>, IndexSet> first_with;
    IndexSet entries;
    for (const Run run : runs) {
      const auto [first, is_new] = first_with.emplace(colors(run.entries()), run.entries());
      if (!is_new) entries = entries | first->second | run.entries();
    }
    return entries;
  }

  // The colour `share` of the way along a run.
  Cielab along(Run run, double share) const {
    const double place = run.first + share * (run.length - 1), part = place - std::floor(place);
    const Cielab a = labs[static_cast<int>(place)], b = labs[static_cast<int>(std::ceil(place))];
    return {a.l + (b.l - a.l) * part, a.a + (b.a - a.a) * part, a.b + (b.b - a.b) * part};
  }
};

struct Aligner {
  Side was, is;
  EntryMap map{.lost = IndexSet::range(0, was.palette.size() - 1)};

  bool leads(int from, int to) const { return map.followed.contains(from) && map.to[from] == to; }
  bool is_same(int from, int to) const { return was.palette[from] == is.palette[to]; }
  double apart(int from, int to) const { return ciede2000(was.labs[from], is.labs[to]); }

  // The mean ΔE between two ramps, at their ends and at each fifth of the way.
  double difference(Run from, Run to) const {
    double sum = 0;
    for (int i = 0; i <= 5; ++i) sum += ciede2000(was.along(from, i / 5.0), is.along(to, i / 5.0));
    return sum / 6;
  }

  // True if colours were only added, only taken out, or put in another order.
  bool is_rearranged(Run from, Run to) const {
    const auto olds = was.colors(from.entries()), news = is.colors(to.entries());
    return std::ranges::includes(olds, news) || std::ranges::includes(news, olds);
  }

  // Spreads `from` evenly over `to`. One entry has no place along a ramp, so it keeps its colour.
  void spread(Run from, Run to) {
    const auto distance = [&](int index) { return apart(from.first, index); };
    if (from.length == 1)
      map.follow(from.first, std::ranges::min(to.entries().indices(), {}, distance));
    for (int i = 0; i < from.length && from.length > 1; ++i)
      map.follow(from.first + i, to.first + 1.0 * i * (to.length - 1) / (from.length - 1));
    was.open = was.open - from.entries();
    is.open = is.open - to.entries();
  }

  // Pairs two states of one ramp. Its entries keep their colours if they can, or else their places.
  void pair_ramp(Run from, Run to) {
    if (to.length == 1 || !is_rearranged(from, to)) return spread(from, to);
    pair_equal_runs(1, from.entries(), to.entries());
  }

  // Pairs runs that have the same colours, `least` or more: the longest first, then the nearest.
  void pair_equal_runs(int least, IndexSet olds, IndexSet news = IndexSet::all()) {
    const auto match = [&](int from, int to) {
      return std::min(from, to) >= 0 && std::max(from, to) < kPaletteSize && olds.contains(from) &&
             news.contains(to) && is_same(from, to);
    };
    std::vector<std::pair<int, int>> starts;
    for (const int from : (olds & was.open).indices()) {
      for (int to = 0; to < is.palette.size(); ++to) {
        if (match(from, to)) starts.emplace_back(from, to);
      }
    }
    while (true) {
      olds = olds & was.open, news = news & is.open;
      std::tuple<int, int, int, bool> best{};
      Run from, to;
      for (const auto& [a, b] : starts) {
        if (!match(a, b) || match(a - 1, b - 1)) continue;
        int length = 1, colors = 1;
        for (; match(a + length, b + length); ++length)
          colors += was.palette[a + length] != was.palette[a + length - 1] ? 1 : 0;
        const std::tuple rank(colors, length, -std::abs(b - a), is.palette.usable().contains(b));
        if (colors < least || rank <= best) continue;
        const Run run = least > 1 ? without_chance({a, length}, b - a) : Run{a, length};
        if (run.length > 0) best = rank, from = run, to = {run.first + b - a, run.length};
      }
      if (from.length == 0) return;
      spread(from, to);
    }
  }

  // The part of a run of equal colours, found `shift` entries on, that chance does not explain.
  Run without_chance(Run run, int shift) const {
    const Run old_head = was.piece[run.first], new_head = is.piece[run.first + shift];
    const Run old_tail = was.piece[run.last()], new_tail = is.piece[run.last() + shift];
    // Darkening a ramp can give its entries the colours that their neighbours had.
    if (old_head == old_tail && new_head == new_tail && old_head.length == new_head.length &&
        old_head.first + shift != new_head.first)
      return {};
    // A run may reach a little way into a ramp that was resized, as that keeps its end colours.
    int first = run.first, end = run.end();
    if (old_head.first < first && new_head.first < first + shift &&
        old_head.end() - first < kBeyondChance)
      first = old_head.end();
    if (old_tail.end() > end && new_tail.end() > end + shift &&
        end - old_tail.first < kBeyondChance)
      end = old_tail.first;
    return {first, end - first};
  }

  // Pairs ramps that look alike, the most alike first. Resizing a ramp keeps its end colours.
  void pair_alike_ramps(bool needs_same_ends) {
    std::vector<std::tuple<double, Run, Run>> ranked;
    const std::vector<Run> news = is.ramps();
    for (const Run from : was.ramps()) {
      for (const Run to : news) {
        if (!needs_same_ends || (is_same(from.first, to.first) && is_same(from.last(), to.last())))
          ranked.emplace_back(difference(from, to), from, to);
      }
    }
    std::ranges::sort(ranked);
    for (const auto& [mean, from, to] : ranked) {
      if (mean < kLargestNudge && was.is_open(from) && is.is_open(to)) pair_ramp(from, to);
    }
  }

  // The old pieces whose colours are among the open new entries, but for `twins` or one in five. A
  // recoloured ramp has fewer there, and those must stay with their ramp.
  IndexSet scattered_pieces(const IndexSet& twins = {}) const {
    const std::multiset<Srgb8> colors = is.colors(is.open);
    IndexSet entries;
    for (const Run piece : was.pieces()) {
      IndexSet missing;
      for (const int index : piece.entries().indices()) {
        if (!colors.contains(was.palette[index])) missing.insert(index);
      }
      if (5 * static_cast<int>(missing.size()) <= piece.length || (missing - twins).empty())
        entries = entries | piece.entries();
    }
    return entries;
  }

  // The open entries that cannot be told from another, whose colour is still in the palette.
  IndexSet twins() const {
    const std::set<Srgb8> lasting(is.palette.colors.begin(), is.palette.colors.end());
    IndexSet entries;
    for (const int index : was.open.indices()) {
      for (int other = 0; other < was.palette.size(); ++other) {
        if (other != index && std::abs(was.labs[index].l - was.labs[other].l) < kWobble &&
            lasting.contains(was.palette[other]) &&
            ciede2000(was.labs[index], was.labs[other]) < kTwinDifference)
          entries.insert(index);
      }
    }
    return entries;
  }

  // On how many of its two sides `to` has the neighbour that `from` had.
  int shared_neighbors(Run from, Run to) const {
    const auto shares = [&](int old_index, int new_index, int way) {
      const auto a = was.skip_filler(old_index, way), b = is.skip_filler(new_index, way);
      return (a && b ? leads(*a, *b) : a == b) ? 1 : 0;
    };
    return shares(from.first - 1, to.first - 1, -1) + shares(from.end(), to.end(), 1);
  }

  // True if `to` is where `from` would be had other ramps moved: at the same indices, beside an old
  // neighbour, or on the other side of a neighbouring ramp that is unchanged.
  bool may_have_stayed(Run from, Run to) const {
    const auto is_kept = [&](int a, int b) { return leads(a, b) && is_same(a, b); };
    return from == to || shared_neighbors(from, to) > 0 ||
           (from.first > 0 && is_kept(was.piece[from.first - 1].first, to.end())) ||
           (from.end() < was.palette.size() && is_kept(was.piece[from.end()].last(), to.first - 1));
  }

  // Pairs two gaps that stand in the same place, if it is clear which entry became which.
  void pair_gap(Run from, Run to) {
    if (is_rearranged(from, to)) return pair_equal_runs(1, from.entries(), to.entries());
    bool keeps_shape = from.length == to.length;  // Lightness rises and falls where it did.
    for (int i = 1; i < from.length && keeps_shape; ++i)
      keeps_shape = !Side::is_turn(was.rise(from.first + i), is.rise(to.first + i));
    const std::vector<Run> olds = was.pieces(from), news = is.pieces(to);
    const auto is_like = [&](Run a, Run b) {
      return a.length == b.length || (was.is_in_ramp(a) && is.is_in_ramp(b));
    };
    if (!keeps_shape && std::ranges::equal(olds, news, is_like)) {
      for (std::size_t i = 0; i < olds.size(); ++i) spread(olds[i], news[i]);
    } else if (from.length == to.length) {
      spread(from, to);
    }
  }

  // A gap between the same neighbours as before was recoloured, and perhaps resized. So was one of
  // the same length that may have stayed, if no other gap has a claim.
  void pair_gaps() {
    std::vector<std::pair<Run, Run>> claims;
    const std::vector<Run> news = is.gaps();
    for (const Run from : was.gaps()) {
      for (const Run to : news) {
        if (shared_neighbors(from, to) == 2) {
          pair_gap(from, to);
        } else if (std::min(from.length, to.length) >= kShortestRamp && may_have_stayed(from, to)) {
          claims.emplace_back(from, to);
        }
      }
    }
    std::erase_if(claims, [&](auto c) { return !was.is_open(c.first) || !is.is_open(c.second); });
    for (const auto& claim : claims) {
      const auto is_rival = [&](auto c) {
        return (c.first == claim.first) != (c.second == claim.second);
      };
      if (claim.first.length == claim.second.length && std::ranges::none_of(claims, is_rival))
        pair_gap(claim.first, claim.second);
    }
  }

  // Entries that were taken out of the middle of a ramp keep their place along it.
  void close_up_ramps() {
    for (const Run gap : was.pieces()) {
      const Run ramp = was.piece[gap.first];
      if (gap.first > ramp.first && gap.end() < ramp.end() &&
          map.followed.contains(gap.first - 1) && leads(gap.end(), map.to[gap.first - 1] + 1))
        spread({gap.first - 1, gap.length + 2}, {map.to[gap.first - 1], 2});
    }
  }

  // Each of `olds` was removed, or became one of `news`. The likeliest has the same neighbours, or
  // else the same length, or else the nearest colours. It is offered twice only if none is left.
  void doubt(const std::vector<Run>& olds, const std::vector<Run>& news) {
    std::set<std::tuple<int, bool, double, Run, Run>> ranked;
    for (const Run a : olds) {
      for (const Run b : news)
        ranked.emplace(-shared_neighbors(a, b), a.length != b.length, difference(a, b), a, b);
    }
    std::set<Run> asked, offered;
    for (const bool may_repeat : {false, true}) {
      for (const auto& [sides, is_resized, mean, from, to] : ranked) {
        if (asked.contains(from) || (!offered.insert(to).second && !may_repeat)) continue;
        asked.insert(from);
        map.lose(from.entries());
        map.doubts.push_back({from.entries(), to.entries()});
      }
    }
  }
};

// The ramps of `side` whose names `other` lacks. Nobody paints with the key or a spare ramp.
std::vector<Run> unmatched_ramps(const Side& side, const Palette& other) {
  std::vector<Run> runs;
  for (const Ramp& ramp : side.palette.ramps) {
    const bool is_key = ramp.length == 1 && ramp.first == side.palette.transparent;
    if (!is_key && !side.palette.spare.contains(ramp.first) &&
        std::ranges::count(other.ramps, ramp.name, &Ramp::name) == 0)
      runs.push_back({ramp.first, ramp.length});
  }
  return runs;
}

EntryMap by_name(const Palette& before, const Palette& after) {
  Aligner edit{Side(before), Side(after)};
  for (const Ramp& ramp : before.ramps) {
    const auto now = std::ranges::find(after.ramps, ramp.name, &Ramp::name);
    if (now != after.ramps.end() &&
        !(before.spare.contains(ramp.first) && after.spare.contains(now->first)))
      edit.pair_ramp({ramp.first, ramp.length}, {now->first, now->length});
  }
  // A spare ramp that is written anew has nothing to do with the old one.
  edit.map.lose(before.spare - edit.map.followed);
  for (const std::uint8_t index : (before.spare & after.spare).indices()) {
    if (before[index] == after[index]) edit.map.follow(index, index);
  }
  std::vector<Run> gone = unmatched_ramps(edit.was, after),
                   fresh = unmatched_ramps(edit.is, before);
  // Colours cannot tell two copies of a ramp apart, so the rules for renamed ramps pass those by.
  const IndexSet old_copies = edit.was.copies(gone), new_copies = edit.is.copies(fresh);
  edit.was.open = edit.was.open - old_copies;
  edit.is.open = edit.is.open - new_copies;
  edit.pair_alike_ramps(true);                           // Renamed, and perhaps resized.
  edit.pair_equal_runs(1, edit.scattered_pieces());      // Split or joined.
  edit.pair_equal_runs(kBeyondChance, IndexSet::all());  // Cut short.
  edit.close_up_ramps();
  const IndexSet olds = edit.was.open | old_copies, news = edit.is.open | new_copies;
  std::erase_if(gone, [&](Run run) { return (run.entries() & olds).empty(); });
  std::erase_if(fresh, [&](Run run) { return (run.entries() & news).empty(); });
  edit.doubt(gone, fresh);
  return edit.map;
}

EntryMap by_color(const Palette& before, const Palette& after) {
  Aligner sure{Side(before), Side(after)};
  sure.pair_equal_runs(kBeyondChance, IndexSet::all());  // Stayed or moved.
  for (const int index : ((sure.was.filler & sure.is.filler) - sure.map.followed).indices()) {
    if (sure.is_same(index, index)) sure.map.follow(index, index);  // Filler that stayed.
  }
  sure.was.open = sure.was.open - sure.was.filler;
  sure.is.open = sure.is.open - sure.is.filler;
  sure.pair_alike_ramps(true);  // Resized.
  const IndexSet twins = sure.twins(), scattered = sure.scattered_pieces(twins);
  sure.pair_equal_runs(1, scattered);  // Sorted, or moved one by one.
  const IndexSet spare = scattered & twins & sure.was.open;

  // A ramp that looks as another did was either nudged and moved, or recoloured to look so. Both
  // readings are tried. The one that loses fewer entries wins, or else the smaller change.
  Aligner stayed = sure, moved = sure;
  stayed.pair_gaps();
  for (Aligner* reading : {&stayed, &moved}) {
    reading->pair_alike_ramps(false);
    reading->pair_gaps();
  }
  const auto cost = [](const Aligner& reading) {
    double sum = 0;
    for (const int i : reading.map.followed.indices()) sum += reading.apart(i, reading.map.to[i]);
    return std::pair(reading.was.open.size(), sum);
  };
  Aligner& best = cost(moved) < cost(stayed) ? moved : stayed;
  best.close_up_ramps();

  // A twin that got quite another colour was put to another use, unless its whole ramp did.
  for (const int index : (spare & best.map.followed).indices()) {
    const Run ramp = best.was.piece[index];
    const bool is_whole = ramp.length >= kBeyondChance && (ramp.entries() - spare).empty() &&
                          best.is.piece[best.map.to[index]].length == ramp.length;
    if (!is_whole && best.apart(index, best.map.to[index]) >= kLargestNudge)
      best.map.lose(Run{index, 1}.entries());
  }
  best.doubt(best.was.ramps(), best.is.ramps());
  return best.map;
}

// The share of a palette's colours that `entries` have. Black, white and key colours do not count,
// since palettes are padded with them.
double share_of_colors(const Palette& palette, const IndexSet& entries) {
  std::set<Srgb8> all, some;
  for (int index = 0; index < palette.size(); ++index) {
    const Srgb8 color = palette[index];
    if (color == kBlack || color == kWhite || is_plainly_a_key(color) ||
        palette.spare.contains(index))
      continue;
    all.insert(color);
    if (entries.contains(index)) some.insert(color);
  }
  return all.empty() ? 0 : 1.0 * some.size() / all.size();
}

// True if `after` may be `before` through a filter, such as a tint. In games' palettes, a strong
// tint changes which is the lighter in about a tenth of all pairs of entries. Another game's
// palette does so in over a third.
bool is_filtered(const Palette& before, const Palette& after) {
  const Side was(before), is(after);
  if (before.size() != after.size() || was.filler != is.filler) return false;
  const Bytes indices = (was.open - was.filler).indices();
  std::size_t swapped = 0;
  for (const int a : indices) {
    for (const int b : indices)
      swapped += (was.labs[a].l - was.labs[b].l) * (is.labs[a].l - is.labs[b].l) < 0 ? 1 : 0;
  }
  return 10 * swapped <= indices.size() * indices.size();
}

bool have_names(const Palette& a, const Palette& b) { return !a.ramps.empty() && !b.ramps.empty(); }

// Many of the same colours in another order are a palette that was sorted. A few are chance, and
// count only where they stayed.
EntryMap same_colors(const Palette& before, const Palette& after) {
  Aligner aligner{Side(before), Side(after), {}};
  aligner.pair_equal_runs(1, IndexSet::all());
  if (share_of_colors(before, aligner.map.followed) >= kRelatedShare) return aligner.map;
  EntryMap map;
  for (const int index : aligner.map.followed.indices()) {
    if (index < after.size() && aligner.is_same(index, index)) map.follow(index, index);
  }
  return map;
}

}  // namespace

bool are_related(const Palette& before, const Palette& after) {
  for (const Ramp& ramp : before.ramps) {
    const auto now = std::ranges::find(after.ramps, ramp.name, &Ramp::name);
    if (now != after.ramps.end() && std::min(ramp.length, now->length) > 1) return true;
  }
  Aligner aligner{Side(before), Side(after)};
  IndexSet in_place;
  for (int index = 0; index < std::min(before.size(), after.size()); ++index) {
    if (aligner.apart(index, index) < kLargestNudge) in_place.insert(index);
  }
  // A small table may be the start of a large palette, so most of `before` is enough alone.
  if (share_of_colors(before, in_place) > 0.5) return true;
  aligner.pair_equal_runs(kBeyondChance, IndexSet::all());
  aligner.pair_alike_ramps(true);
  const EntryMap& map = aligner.map;
  return share_of_colors(before, in_place | map.followed) >= kRelatedShare &&
         share_of_colors(after, in_place | map.image_of(map.followed)) >= kRelatedShare;
}

EntryMap align_if_related(const Palette& before, const Palette& after) {
  if (!are_related(before, after)) return same_colors(before, after);
  return have_names(before, after) ? by_name(before, after) : by_color(before, after);
}

EntryMap align_saves(const Palette& before, const Palette& after) {
  if (have_names(before, after)) return by_name(before, after);
  if (are_related(before, after)) return by_color(before, after);
  EntryMap map = same_colors(before, after);
  const IndexSet all = IndexSet::range(0, before.size() - 1);
  map.lose(all - map.followed);
  const IndexSet both = all & IndexSet::range(0, after.size() - 1);
  if (share_of_colors(before, map.followed) >= kRelatedShare) return map;
  if (!is_filtered(before, after)) map.doubts = {{both, both}};
  for (int index = 0; index < before.size() && map.doubts.empty(); ++index)
    map.follow(index, index);
  return map;
}

}  // namespace palkiln
