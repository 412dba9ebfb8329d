#pragma once

#include <map>

#include "palkiln/analysis/palette_history.h"
#include "palkiln/base/bytes.h"
#include "palkiln/palette/range_names.h"

namespace palkiln {

/// One state of a palette.
struct LockedState {
  std::string id;
  Palette palette;
  std::string places;  ///< Of an earlier state: where its entries are now, as `spell_places` gives.
};

/// A state of `palette`, with the id that its colours, ramps and key give it.
LockedState locked_state(const Palette& palette);

/// A source whose bytes do not tell its state.
struct Pin {
  std::string what;  ///< A file's name, or a setting's text.
  std::string state;
};

struct LockedPalette {
  LockedState present;
  std::vector<LockedState> earlier;    ///< The newest first.
  std::map<std::string, Pin> files;    ///< By the hash of their contents.
  std::map<std::string, Pin> numbers;  ///< Settings that hold bare indices, by where they stand.
};

/// By the palette's name.
using Lock = std::map<std::string, LockedPalette>;

Bytes encode_lock(const Lock& lock);

/// Errors give the line.
Lock decode_lock(ByteView bytes);

/// A state in the history that release 1.1 kept in its cache.
struct CachedState {
  std::string name;
  Palette palette;
  NamedRanges strays;  ///< The ranges whose colours had moved away.
};

/// The oldest first. Of a damaged history it gives what can be read.
std::vector<CachedState> decode_cached_history(ByteView bytes);

}  // namespace palkiln
