// Both palettes are cut into pieces: ramps, runs of filler, and single entries. A series of rules
// then pairs old entries with new entries, and each rule sees only the entries that are still
// unpaired. `align_by_name` and `align_by_color` apply the rules, the surest first.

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
// So many equal colours in a row are no coincidence, though ramps often share or repeat a colour.
constexpr int kShortestSureRun = 4;
// How far 6-bit channels can put a ramp's lightness off its course, in CIELAB.
constexpr double kRoundingNoise = 2;
// The step between a ramp's entries may double at a stop. A step that triples starts a new ramp.
constexpr double kMostStepGrowth = 3;
// Two palettes that share this much of their colours do not do so by chance.
constexpr double kRelatedShare = 0.25;

// Consecutive entries of a palette.
struct Run {
  int first = 0, length = 0;

  int end() const { return first + length; }
  int last() const { return end() - 1; }
  IndexSet entries() const { return IndexSet::range(first, last()); }
  auto operator<=>(const Run&) const = default;
};

// The old or the new palette, cut into pieces, with the entries that are still to be paired.
struct CutPalette {
  const Palette& palette;
  std::vector<Cielab> labs;
  std::vector<Run> piece_at;  // For each index, the piece that holds it.
  IndexSet filler;            // Padding of one colour, or entries that no named ramp covers.
  IndexSet unpaired;          // Entries that no rule has paired yet.

  explicit CutPalette(const Palette& whole) : palette(whole), filler(uncovered_entries(whole)) {
    unpaired = IndexSet::range(0, palette.size() - 1) - filler - palette.spare;
    for (const Srgb8 color : palette.colors) labs.push_back(to_cielab(color));
    for (int first = 0; first < palette.size(); first = static_cast<int>(piece_at.size())) {
      Run run{first, 1};
      if (const Ramp* named = ramp_at(palette, first)) {
        run.length = named->length;
      } else if (palette.ramps.empty() && repeat_count(first) >= kShortestSureRun) {
        run.length = repeat_count(first);
        filler = filler | run.entries();
      } else if (palette.ramps.empty()) {
        int last = first + 1;
        while (ramp_continues(last)) ++last;
        if (last - first + 1 >= kShortestRamp) run.length = last - first + 1;
      }
      piece_at.resize(run.end(), run);
    }
  }

  // How many entries in a row, from `first` on, have the colour of `first`.
  int repeat_count(int first) const {
    int end = first;
    while (end < palette.size() && palette[end] == palette[first]) ++end;
    return end - first;
  }

  // The change of lightness from the entry before.
  double rise(int index) const { return labs[index].l - labs[index - 1].l; }

  // True if the entry after `index` is in the same ramp: the step to that entry goes the same way
  // as the step to `index`, and about as far.
  bool ramp_continues(int index) const {
    if (index + 1 >= palette.size() || repeat_count(index + 1) >= kShortestSureRun) return false;
    const auto [small, large] = std::minmax(
        {ciede2000(labs[index - 1], labs[index]), ciede2000(labs[index], labs[index + 1])});
    return !is_turn(rise(index), rise(index + 1)) &&
           large < kMostStepGrowth * (small + kRoundingNoise);
  }

  // True if one of two steps in lightness rises and the other falls, by more than rounding
  // explains.
  static bool is_turn(double a, double b) { return a * b < 0 && std::abs(a - b) > kRoundingNoise; }

  // The runs of unpaired entries within `area`, which the rules call gaps. Each is as long as it
  // can be, unless `splits_at_pieces` ends it wherever a new piece begins.
  std::vector<Run> unpaired_runs(bool splits_at_pieces = false,
                                 Run area = {0, kPaletteSize}) const {
    std::vector<Run> runs;
    for (const int index : (unpaired & area.entries()).indices()) {
      if (runs.empty() || runs.back().end() != index ||
          (splits_at_pieces && piece_at[index].first == index))
        runs.push_back({index});
      ++runs.back().length;
    }
    return runs;
  }
  std::vector<Run> unpaired_pieces(Run area = {0, kPaletteSize}) const {
    return unpaired_runs(true, area);
  }
  std::vector<Run> unpaired_ramps() const {
    std::vector<Run> runs = unpaired_pieces();
    std::erase_if(runs, [](Run run) { return run.length < kShortestRamp; });
    return runs;
  }
  bool is_unpaired(Run run) const { return (run.entries() - unpaired).empty(); }
  bool is_in_ramp(Run run) const { return piece_at[run.first].length >= kShortestRamp; }

  // The first entry from `index` on that is not filler. `way` is 1 to search up, or -1 for down.
  std::optional<int> skip_filler(int index, int way) const {
    while (index >= 0 && index < palette.size() && filler.contains(index)) index += way;
    return index >= 0 && index < palette.size() ? std::optional(index) : std::nullopt;
  }

  std::multiset<Srgb8> colors(const IndexSet& entries) const {
    std::multiset<Srgb8> all;
    for (const int index : entries.indices()) all.insert(palette[index]);
    return all;
  }

  // The entries of every run in `runs` that has the same colours as another run there.
  IndexSet duplicated_runs(const std::vector<Run>& runs) const {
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

// A pairing in progress, of the old palette `was` with the new palette `is`. Throughout, `from` is
// an index or a run of the old palette, and `to` of the new.
struct Aligner {
  CutPalette was, is;
  EntryMap map{.lost = IndexSet::range(0, was.palette.size() - 1)};

  bool is_mapped_to(int from, int to) const {
    return map.followed.contains(from) && map.to[from] == to;
  }
  bool is_same(int from, int to) const { return was.palette[from] == is.palette[to]; }
  double color_distance(int from, int to) const { return ciede2000(was.labs[from], is.labs[to]); }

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

  // Maps the entries of `from` evenly onto `to`, and marks both runs as paired. A single entry has
  // no place along a ramp, so it goes to the entry nearest to its colour.
  void spread(Run from, Run to) {
    const auto distance = [&](int index) { return color_distance(from.first, index); };
    if (from.length == 1)
      map.follow(from.first, std::ranges::min(to.entries().indices(), {}, distance));
    for (int i = 0; i < from.length && from.length > 1; ++i)
      map.follow(from.first + i, to.first + 1.0 * i * (to.length - 1) / (from.length - 1));
    was.unpaired = was.unpaired - from.entries();
    is.unpaired = is.unpaired - to.entries();
  }

  // Pairs the old and the new state of one ramp. If its colours were only rearranged, each entry
  // follows its colour. Otherwise each keeps its place along the ramp.
  void pair_ramp(Run from, Run to) {
    if (to.length == 1 || !is_rearranged(from, to)) return spread(from, to);
    pair_equal_runs(1, from.entries(), to.entries());
  }

  // Pairs runs within `olds` with runs within `news` that have the same colours in the same order.
  // A run needs `least` colours, not counting repeats of a neighbour. The longest runs are paired
  // first, and among equals the run that moved least.
  void pair_equal_runs(int least, IndexSet olds, IndexSet news = IndexSet::all()) {
    const auto match = [&](int from, int to) {
      return std::min(from, to) >= 0 && std::max(from, to) < kPaletteSize && olds.contains(from) &&
             news.contains(to) && is_same(from, to);
    };
    std::vector<std::pair<int, int>> starts;
    for (const int from : (olds & was.unpaired).indices()) {
      for (int to = 0; to < is.palette.size(); ++to) {
        if (match(from, to)) starts.emplace_back(from, to);
      }
    }
    while (true) {
      olds = olds & was.unpaired, news = news & is.unpaired;
      std::tuple<int, int, int, bool> best{};
      Run from, to;
      for (const auto& [a, b] : starts) {
        if (!match(a, b) || match(a - 1, b - 1)) continue;
        int length = 1, colors = 1;
        for (; match(a + length, b + length); ++length)
          colors += was.palette[a + length] != was.palette[a + length - 1] ? 1 : 0;
        const std::tuple rank(colors, length, -std::abs(b - a), is.palette.usable().contains(b));
        if (colors < least || rank <= best) continue;
        const Run run = least > 1 ? without_coincidences({a, length}, b - a) : Run{a, length};
        if (run.length > 0) best = rank, from = run, to = {run.first + b - a, run.length};
      }
      if (from.length == 0) return;
      spread(from, to);
    }
  }

  // The colours of the old `run` are found again `shift` entries further on in the new palette.
  // Returns the part of `run` for which that is no coincidence, which may be empty.
  Run without_coincidences(Run run, int shift) const {
    const Run old_head = was.piece_at[run.first], new_head = is.piece_at[run.first + shift];
    const Run old_tail = was.piece_at[run.last()], new_tail = is.piece_at[run.last() + shift];
    // Darkening a ramp can give its entries the colours that their neighbours had.
    if (old_head == old_tail && new_head == new_tail && old_head.length == new_head.length &&
        old_head.first + shift != new_head.first)
      return {};
    // Resizing a ramp keeps its end colours, so a run may reach a little way into a resized ramp.
    // Such a head or tail is cut off.
    int first = run.first, end = run.end();
    if (old_head.first < first && new_head.first < first + shift &&
        old_head.end() - first < kShortestSureRun)
      first = old_head.end();
    if (old_tail.end() > end && new_tail.end() > end + shift &&
        end - old_tail.first < kShortestSureRun)
      end = old_tail.first;
    return {first, end - first};
  }

  // Pairs ramps that look alike, the most alike first. Resizing a ramp keeps its end colours.
  void pair_alike_ramps(bool needs_same_ends) {
    std::vector<std::tuple<double, Run, Run>> ranked;
    const std::vector<Run> news = is.unpaired_ramps();
    for (const Run from : was.unpaired_ramps()) {
      for (const Run to : news) {
        if (!needs_same_ends || (is_same(from.first, to.first) && is_same(from.last(), to.last())))
          ranked.emplace_back(difference(from, to), from, to);
      }
    }
    std::ranges::sort(ranked);
    for (const auto& [mean, from, to] : ranked) {
      if (mean < kLargestNudge && was.is_unpaired(from) && is.is_unpaired(to)) pair_ramp(from, to);
    }
  }

  // The entries of the old pieces whose colours are still found among the unpaired new entries. A
  // piece may lack one colour in five, or the colours of any `twins`. A piece that lacks more was
  // recoloured, and the few colours that it kept must not be paired apart from the rest of it.
  IndexSet surviving_pieces(const IndexSet& twins = {}) const {
    const std::multiset<Srgb8> colors = is.colors(is.unpaired);
    IndexSet entries;
    for (const Run piece : was.unpaired_pieces()) {
      IndexSet missing;
      for (const int index : piece.entries().indices()) {
        if (!colors.contains(was.palette[index])) missing.insert(index);
      }
      if (5 * static_cast<int>(missing.size()) <= piece.length || (missing - twins).empty())
        entries = entries | piece.entries();
    }
    return entries;
  }

  // The unpaired old entries that look the same as another old entry whose colour the new palette
  // still has.
  IndexSet twins() const {
    const std::set<Srgb8> lasting(is.palette.colors.begin(), is.palette.colors.end());
    IndexSet entries;
    for (const int index : was.unpaired.indices()) {
      for (int other = 0; other < was.palette.size(); ++other) {
        if (other != index && std::abs(was.labs[index].l - was.labs[other].l) < kRoundingNoise &&
            lasting.contains(was.palette[other]) &&
            ciede2000(was.labs[index], was.labs[other]) < kTwinDifference)
          entries.insert(index);
      }
    }
    return entries;
  }

  // On how many of its two sides `to` has the neighbour that `from` had: 0, 1 or 2. Filler is
  // skipped, and the end of the palette counts as a neighbour.
  int shared_neighbors(Run from, Run to) const {
    const auto shares = [&](int old_index, int new_index, int way) {
      const auto a = was.skip_filler(old_index, way), b = is.skip_filler(new_index, way);
      return (a && b ? is_mapped_to(*a, *b) : a == b) ? 1 : 0;
    };
    return shares(from.first - 1, to.first - 1, -1) + shares(from.end(), to.end(), 1);
  }

  // True if `from` may have become `to` without being moved itself. Then `to` has the same indices,
  // or lies beside an old neighbour of `from`, or lies on the other side of a neighbouring ramp
  // that kept its colours.
  bool may_have_stayed(Run from, Run to) const {
    const auto is_kept = [&](int a, int b) { return is_mapped_to(a, b) && is_same(a, b); };
    return from == to || shared_neighbors(from, to) > 0 ||
           (from.first > 0 && is_kept(was.piece_at[from.first - 1].first, to.end())) ||
           (from.end() < was.palette.size() &&
            is_kept(was.piece_at[from.end()].last(), to.first - 1));
  }

  // Pairs an old gap with the new gap that stands in its place, if it is clear which entry became
  // which.
  void pair_gap(Run from, Run to) {
    if (is_rearranged(from, to)) return pair_equal_runs(1, from.entries(), to.entries());
    bool keeps_shape = from.length == to.length;  // Lightness rises and falls where it did.
    for (int i = 1; i < from.length && keeps_shape; ++i)
      keeps_shape = !CutPalette::is_turn(was.rise(from.first + i), is.rise(to.first + i));
    const std::vector<Run> olds = was.unpaired_pieces(from), news = is.unpaired_pieces(to);
    const auto is_like = [&](Run a, Run b) {
      return a.length == b.length || (was.is_in_ramp(a) && is.is_in_ramp(b));
    };
    if (!keeps_shape && std::ranges::equal(olds, news, is_like)) {
      for (std::size_t i = 0; i < olds.size(); ++i) spread(olds[i], news[i]);
    } else if (from.length == to.length) {
      spread(from, to);
    }
  }

  // An old gap and a new gap that lie between the same two neighbours are the same entries,
  // recoloured and perhaps resized. So are two gaps of one length that pass `may_have_stayed`,
  // unless another gap has a claim on either of them.
  void pair_gaps() {
    std::vector<std::pair<Run, Run>> claims;
    const std::vector<Run> news = is.unpaired_runs();
    for (const Run from : was.unpaired_runs()) {
      for (const Run to : news) {
        if (shared_neighbors(from, to) == 2) {
          pair_gap(from, to);
        } else if (std::min(from.length, to.length) >= kShortestRamp && may_have_stayed(from, to)) {
          claims.emplace_back(from, to);
        }
      }
    }
    std::erase_if(claims,
                  [&](auto c) { return !was.is_unpaired(c.first) || !is.is_unpaired(c.second); });
    for (const auto& claim : claims) {
      const auto is_rival = [&](auto c) {
        return (c.first == claim.first) != (c.second == claim.second);
      };
      if (claim.first.length == claim.second.length && std::ranges::none_of(claims, is_rival))
        pair_gap(claim.first, claim.second);
    }
  }

  // Where entries were taken out of the middle of a ramp, maps them to places between the two
  // entries that were on either side of them.
  void bridge_removed_entries() {
    for (const Run gap : was.unpaired_pieces()) {
      const Run ramp = was.piece_at[gap.first];
      if (gap.first > ramp.first && gap.end() < ramp.end() &&
          map.followed.contains(gap.first - 1) &&
          is_mapped_to(gap.end(), map.to[gap.first - 1] + 1))
        spread({gap.first - 1, gap.length + 2}, {map.to[gap.first - 1], 2});
    }
  }

  // Records a doubt for each run of `olds`: it was either removed, or became the likeliest run of
  // `news`. The likeliest has the same neighbours, or else the same length, or else the nearest
  // colours. A new run stands in two doubts only when all the new runs are taken.
  void record_doubts(const std::vector<Run>& olds, const std::vector<Run>& news) {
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

// The ramps of `side` whose names `other` lacks. The key and the spare ramps are left out, since
// nobody paints with them.
std::vector<Run> unmatched_ramps(const CutPalette& side, const Palette& other) {
  std::vector<Run> runs;
  for (const Ramp& ramp : side.palette.ramps) {
    const bool is_key = ramp.length == 1 && ramp.first == side.palette.transparent;
    if (!is_key && !side.palette.spare.contains(ramp.first) &&
        std::ranges::count(other.ramps, ramp.name, &Ramp::name) == 0)
      runs.push_back({ramp.first, ramp.length});
  }
  return runs;
}

// For two palettes that both have named ramps.
EntryMap align_by_name(const Palette& before, const Palette& after) {
  Aligner edit{CutPalette(before), CutPalette(after)};
  for (const Ramp& ramp : before.ramps) {
    const auto now = std::ranges::find(after.ramps, ramp.name, &Ramp::name);
    if (now != after.ramps.end() &&
        !(before.spare.contains(ramp.first) && after.spare.contains(now->first)))
      edit.pair_ramp({ramp.first, ramp.length}, {now->first, now->length});
  }
  // A spare ramp is generated anew each time, so its entries are followed only where they kept both
  // index and colour.
  edit.map.lose(before.spare - edit.map.followed);
  for (const std::uint8_t index : (before.spare & after.spare).indices()) {
    if (before[index] == after[index]) edit.map.follow(index, index);
  }
  std::vector<Run> gone = unmatched_ramps(edit.was, after),
                   fresh = unmatched_ramps(edit.is, before);
  // Colours cannot tell two copies of a ramp apart, so copies are hidden from the rules below.
  const IndexSet old_copies = edit.was.duplicated_runs(gone),
                 new_copies = edit.is.duplicated_runs(fresh);
  edit.was.unpaired = edit.was.unpaired - old_copies;
  edit.is.unpaired = edit.is.unpaired - new_copies;
  edit.pair_alike_ramps(true);                              // Renamed, and perhaps resized.
  edit.pair_equal_runs(1, edit.surviving_pieces());         // Split or joined.
  edit.pair_equal_runs(kShortestSureRun, IndexSet::all());  // Cut short.
  edit.bridge_removed_entries();
  const IndexSet olds = edit.was.unpaired | old_copies, news = edit.is.unpaired | new_copies;
  std::erase_if(gone, [&](Run run) { return (run.entries() & olds).empty(); });
  std::erase_if(fresh, [&](Run run) { return (run.entries() & news).empty(); });
  edit.record_doubts(gone, fresh);
  return edit.map;
}

// For palettes of which at least one has no named ramps.
EntryMap align_by_color(const Palette& before, const Palette& after) {
  Aligner sure{CutPalette(before), CutPalette(after)};
  sure.pair_equal_runs(kShortestSureRun, IndexSet::all());  // Stayed or moved.
  for (const int index : ((sure.was.filler & sure.is.filler) - sure.map.followed).indices()) {
    if (sure.is_same(index, index)) sure.map.follow(index, index);  // Filler that stayed.
  }
  sure.was.unpaired = sure.was.unpaired - sure.was.filler;
  sure.is.unpaired = sure.is.unpaired - sure.is.filler;
  sure.pair_alike_ramps(true);  // Resized.
  const IndexSet twins = sure.twins(), surviving = sure.surviving_pieces(twins);
  sure.pair_equal_runs(1, surviving);  // Sorted, or moved one by one.
  const IndexSet unpaired_twins = surviving & twins & sure.was.unpaired;

  // A new ramp that looks like an old ramp from elsewhere has two readings. The old ramp was moved
  // and changed a little, or the ramp that stood in this place was recoloured. Both are tried. The
  // reading that leaves fewer entries unpaired wins, or else the one that changes colours least.
  Aligner stayed = sure, moved = sure;
  stayed.pair_gaps();
  for (Aligner* reading : {&stayed, &moved}) {
    reading->pair_alike_ramps(false);
    reading->pair_gaps();
  }
  const auto cost = [](const Aligner& reading) {
    double sum = 0;
    for (const int i : reading.map.followed.indices())
      sum += reading.color_distance(i, reading.map.to[i]);
    return std::pair(reading.was.unpaired.size(), sum);
  };
  Aligner& best = cost(moved) < cost(stayed) ? moved : stayed;
  best.bridge_removed_entries();

  // A twin that got quite another colour was reused for something else, so it counts as lost. The
  // exception is a whole ramp of twins that was recoloured.
  for (const int index : (unpaired_twins & best.map.followed).indices()) {
    const Run ramp = best.was.piece_at[index];
    const bool is_whole = ramp.length >= kShortestSureRun &&
                          (ramp.entries() - unpaired_twins).empty() &&
                          best.is.piece_at[best.map.to[index]].length == ramp.length;
    if (!is_whole && best.color_distance(index, best.map.to[index]) >= kLargestNudge)
      best.map.lose(Run{index, 1}.entries());
  }
  best.record_doubts(best.was.unpaired_ramps(), best.is.unpaired_ramps());
  return best.map;
}

// The share of a palette's distinct colours that occur among `entries`. Black, white and key
// colours do not count, since palettes are padded with them, and nor do spare entries.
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

// True if `after` may be `before` seen through a filter, such as a tint. The test counts the pairs
// of entries whose order of lightness is reversed. In games' palettes a strong tint reverses about
// a tenth of all pairs, and another game's palette over a third.
bool looks_tinted(const Palette& before, const Palette& after) {
  const CutPalette was(before), is(after);
  if (before.size() != after.size() || was.filler != is.filler) return false;
  const Bytes indices = (was.unpaired - was.filler).indices();
  std::size_t swapped = 0;
  for (const int a : indices) {
    for (const int b : indices)
      swapped += (was.labs[a].l - was.labs[b].l) * (is.labs[a].l - is.labs[b].l) < 0 ? 1 : 0;
  }
  return 10 * swapped <= indices.size() * indices.size();
}

bool both_have_named_ramps(const Palette& a, const Palette& b) {
  return !a.ramps.empty() && !b.ramps.empty();
}

// Follows only the entries whose exact colour is in both palettes. If they are many, the palette
// was sorted, and they are followed to any index. If they are few, that is chance, and only those
// that kept their index are followed.
EntryMap align_equal_colors(const Palette& before, const Palette& after) {
  Aligner aligner{CutPalette(before), CutPalette(after), {}};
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
  Aligner aligner{CutPalette(before), CutPalette(after)};
  IndexSet in_place;
  for (int index = 0; index < std::min(before.size(), after.size()); ++index) {
    if (aligner.color_distance(index, index) < kLargestNudge) in_place.insert(index);
  }
  // A short colour table may be the start of a large palette. So it is enough that most of `before`
  // is in place, however little of `after` that covers.
  if (share_of_colors(before, in_place) > 0.5) return true;
  aligner.pair_equal_runs(kShortestSureRun, IndexSet::all());
  aligner.pair_alike_ramps(true);
  const EntryMap& map = aligner.map;
  return share_of_colors(before, in_place | map.followed) >= kRelatedShare &&
         share_of_colors(after, in_place | map.image_of(map.followed)) >= kRelatedShare;
}

EntryMap align_if_related(const Palette& before, const Palette& after) {
  if (!are_related(before, after)) return align_equal_colors(before, after);
  return both_have_named_ramps(before, after) ? align_by_name(before, after)
                                              : align_by_color(before, after);
}

EntryMap align_saves(const Palette& before, const Palette& after) {
  if (both_have_named_ramps(before, after)) return align_by_name(before, after);
  if (are_related(before, after)) return align_by_color(before, after);
  EntryMap map = align_equal_colors(before, after);
  const IndexSet all = IndexSet::range(0, before.size() - 1);
  map.lose(all - map.followed);
  const IndexSet both = all & IndexSet::range(0, after.size() - 1);
  if (share_of_colors(before, map.followed) >= kRelatedShare) return map;
  if (!looks_tinted(before, after)) map.doubts = {{both, both}};
  for (int index = 0; index < before.size() && map.doubts.empty(); ++index)
    map.follow(index, index);
  return map;
}

}  // namespace palkiln
