#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "palkiln/base/path.h"
#include "palkiln/formats/engines/wad.h"
#include "palkiln/values.h"

namespace palkiln {

/// The WAD of the game that a mod is for. If no WAD is given, the Game has no lumps.
class Game {
 public:
  /// If no engine is given, the WAD's lumps tell which it is. Errors name the file.
  Game(const Path& iwad, std::optional<Engine> engine);

  bool is_known() const { return wad_.has_value(); }
  Engine engine() const { return engine_; }

  /// "sprites", "flats", "patches" or "graphics", by the markers around the lump; empty if there is
  /// no such lump.
  std::string folder_of(const std::string& name) const;

  /// The names of the lumps for which `folder_of` is `folder`, in the WAD's order.
  std::vector<std::string> names_in(std::string_view folder, bool with_markers = false) const;

  /// Empty if there is no such lump.
  Bytes read(const std::string& name) const;

 private:
  std::string name_;
  std::optional<WadReader> wad_;
  std::vector<std::string> folders_;
  std::map<std::string, std::size_t> positions_;
  Engine engine_;
};

}  // namespace palkiln
