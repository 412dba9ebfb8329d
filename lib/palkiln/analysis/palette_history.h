#pragma once

#include <functional>

#include "palkiln/analysis/entry_map.h"
#include "palkiln/base/path.h"
#include "palkiln/image/picture.h"

namespace palkiln {

/// A state that a palette once had, and where its entries are now.
struct EarlierPalette {
  Palette palette;
  EntryMap map;
};

/// Tells which state of a palette a picture was made with, and so how the picture follows the edits
/// since. This base class knows only the present state; a project's subclass knows the states in
/// its lock. Thread-safe.
class PaletteHistory {
 public:
  using Fits = std::function<bool(const Palette&)>;

  explicit PaletteHistory(Palette present) : present_(std::move(present)) {}
  virtual ~PaletteHistory() = default;

  /// The state that a picture's own colour table shows. Its map says which entry stood for holes.
  EarlierPalette state_of(std::span<const Rgba8> colors) const;

  /// The state that a file of bare indices was made with. `used` is the entries that the file has.
  /// For a TEX, `fits` is true of the states that match its CRC. Returns null for the present
  /// state, and also if no state fits. Throws Error if the answer matters and is not known.
  virtual const EarlierPalette* state_of_file(const Path& /*file*/, const IndexSet& /*used*/,
                                              const Fits& /*fits*/ = {}) const {
    return nullptr;
  }

  /// The entries of the ramp that has this name, in any letter case, or that had it before it was
  /// renamed; none if there is no such ramp.
  virtual IndexSet ramp_named(std::string_view name) const { return ramp_in(present_, name); }

  /// True if some earlier state had this colour.
  virtual bool once_had(Srgb8 /*color*/) const { return false; }

 protected:
  static IndexSet ramp_in(const Palette& palette, std::string_view name);

  /// The newest earlier state that fits; null if none does.
  virtual const EarlierPalette* find_state(const Fits& /*fits*/) const { return nullptr; }

  /// Called with an earlier state that is known only from a picture's colour table. Returns the
  /// state to use; a subclass may improve its map.
  virtual EarlierPalette discover(EarlierPalette state) const { return state; }

 private:
  Palette present_;
};

}  // namespace palkiln
