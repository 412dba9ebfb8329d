// Random edits of a palette whose outcome is known, to judge the alignment by.

#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/color/oklab.h"

namespace palkiln {

struct DrawnRamp {
  std::string name;
  std::vector<Srgb8> colors;
  int id = 0;  ///< Stays through any edit, a rename too.
};
using DrawnRamps = std::vector<DrawnRamp>;

/// The ramps in a row, then black filler and the key.
inline Palette palette_of(const DrawnRamps& ramps, bool is_named) {
  Palette palette{.transparent = 255};
  for (const DrawnRamp& ramp : ramps) {
    const int length = static_cast<int>(ramp.colors.size());
    if (is_named) palette.ramps.push_back({ramp.name, palette.size(), length});
    palette.colors.insert(palette.colors.end(), ramp.colors.begin(), ramp.colors.end());
  }
  palette.colors.resize(255, kBlack);
  palette.colors.push_back({255, 0, 255});
  if (is_named) palette.ramps.push_back({"hole", 255, 1});
  return palette;
}

enum class RampEdit {
  kRecolor,
  kMove,
  kResize,
  kNudge,
  kSetEntry,
  kInsertEntry,
  kDeleteEntry,
  kRemove,
  kAdd,
  kRename,
  kRenameAndRecolor
};

class RandomArtist {
 public:
  explicit RandomArtist(unsigned seed) : random_(seed) {}

  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  /// From light to dark, in any hue. Nothing keeps two ramps from looking alike.
  DrawnRamp new_ramp(int length) {
    const int r = below(256), g = below(256), b = below(256), most = std::max({r, g, b, 1});
    const auto shade = [&](int top, int white) {
      const auto part = [&](int value) {
        return static_cast<std::uint8_t>(top * (white + (100 - white) * value / most) / 100);
      };
      return Srgb8{part(r), part(g), part(b)};
    };
    const std::vector stops{shade(200 + below(56), 50), shade(110 + below(60), 10),
                            shade(20 + below(30), 0)};
    ++last_id_;
    return {"ramp" + std::to_string(last_id_), join_stops(stops, length), last_id_};
  }

  DrawnRamps new_ramps() {
    DrawnRamps ramps(6 + below(5));
    for (DrawnRamp& ramp : ramps) ramp = new_ramp(6 + below(15));
    return ramps;
  }

  /// Applies each edit to another ramp. A save of up to three adds at most 48 entries.
  DrawnRamps edited(DrawnRamps ramps, const std::vector<RampEdit>& edits) {
    std::vector<int> ids;
    for (const DrawnRamp& ramp : ramps) {
      if (ramp.colors.size() >= 4) ids.push_back(ramp.id);
    }
    for (std::size_t i = 0; i < edits.size() && !ids.empty(); ++i) {
      const int id = ids[below(ids.size())];
      std::erase(ids, id);
      apply(edits[i], ramps, std::ranges::find(ramps, id, &DrawnRamp::id));
    }
    return ramps;
  }

  /// One to three edits of any kind.
  std::vector<RampEdit> any_edits(bool is_named) {
    std::vector<RampEdit> edits(1 + below(3));
    for (RampEdit& edit : edits)
      edit = static_cast<RampEdit>(below(static_cast<int>(RampEdit::kRename) + (is_named ? 2 : 0)));
    return edits;
  }

 private:
  void apply(RampEdit edit, DrawnRamps& ramps, DrawnRamps::iterator ramp) {
    std::vector<Srgb8>& colors = ramp->colors;
    const int length = static_cast<int>(colors.size()), entry = below(length - 1);
    switch (edit) {
      case RampEdit::kRenameAndRecolor: ramp->name += "-renamed"; [[fallthrough]];
      case RampEdit::kRecolor: {
        const bool rises = to_oklab(colors.front()).l < to_oklab(colors.back()).l;
        colors = new_ramp(length).colors;
        if (rises) std::ranges::reverse(colors);
        break;
      }
      case RampEdit::kMove: {
        const DrawnRamp moved = *ramp;
        ramps.erase(ramp);
        ramps.insert(ramps.begin() + below(ramps.size() + 1), moved);
        break;
      }
      case RampEdit::kResize:
        colors = join_stops(colors, std::max(4, length - 8 + below(17)));
        break;
      case RampEdit::kNudge:
        for (Srgb8& color : colors) color.r = color.r < 128 ? color.r + 4 : color.r - 4;
        break;
      case RampEdit::kSetEntry: colors[entry] = new_ramp(3).colors[1]; break;
      case RampEdit::kInsertEntry:
        colors.insert(colors.begin() + entry + 1, join_stops({&colors[entry], 2}, 3)[1]);
        break;
      case RampEdit::kDeleteEntry: colors.erase(colors.begin() + entry); break;
      case RampEdit::kRemove: ramps.erase(ramp); break;
      case RampEdit::kAdd: ramps.insert(ramp, new_ramp(6 + below(11))); break;
      case RampEdit::kRename: ramp->name += "-renamed"; break;
    }
  }

  std::mt19937 random_;
  int last_id_ = 1000;  // Above those of ramps that a test makes.
};

/// Counts saves by their worst outcome.
struct SaveTally {
  int wrong = 0;  ///< An entry was followed into another ramp, whether or not others are in doubt.
  int asked = 0;  ///< There is a doubt.
  int dropped = 0;  ///< Several entries of a ramp that is still there were lost, with no question.

  void add(const DrawnRamps& before, const DrawnRamps& after, const EntryMap& map) {
    std::vector<int> id_at;
    for (const DrawnRamp& ramp : after) id_at.insert(id_at.end(), ramp.colors.size(), ramp.id);
    id_at.resize(kPaletteSize, -1);
    bool is_wrong = false, is_dropped = false;
    int index = 0;
    for (const DrawnRamp& ramp : before) {
      int lost = 0;
      for (std::size_t i = 0; i < ramp.colors.size(); ++i, ++index) {
        lost += map.followed.contains(index) ? 0 : 1;
        is_wrong = is_wrong || (map.followed.contains(index) && id_at[map.to[index]] != ramp.id);
      }
      is_dropped = is_dropped || (lost > 1 && std::ranges::count(id_at, ramp.id) > 0);
    }
    if (is_wrong) {
      ++wrong;
    } else if (!map.doubts.empty()) {
      ++asked;
    } else if (is_dropped) {
      ++dropped;
    }
  }
};

}  // namespace palkiln
