#pragma once

#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "palkiln/base/path.h"

namespace palkiln {

/// Gives each place on disk one name, however it is spelled: absolute, and with every link and ".."
/// followed, and in one letter case wherever the file system ignores that. It remembers folders, so
/// it is quick for a batch and good for one run. Thread-safe.
class PlaceNames {
 public:
  std::string of(const Path& path);

 private:
  struct Folder {
    std::string place;  // With its slash.
    std::unordered_set<std::string> links;
    bool ignores_case = false;

    std::string spell(std::string_view name) const;
  };

  static Folder examine(const Path& folder);
  const Folder& folder_at(const std::string& text);

  std::mutex mutex_;
  std::unordered_map<std::string, Folder> folders_;
};

/// Calls `visit` with `place` and then with each folder above it, until that returns true.
template <class Visit>
bool any_place_above(std::string_view place, Visit visit) {
  for (;; place = place.substr(0, place.rfind('/'))) {
    if (visit(place)) return true;
    if (place.find('/') == std::string_view::npos) return false;
  }
}

/// True if `place` is `folder` or lies below it.
inline bool is_place_within(std::string_view place, std::string_view folder) {
  if (folder.ends_with('/')) folder.remove_suffix(1);  // A root.
  return any_place_above(place, [&](std::string_view above) { return above == folder; });
}

/// "/out/level" for "/out/level.json".
std::string_view without_extension(std::string_view place);

/// "/out/level" for "/out/level-1". Any other place stays as it is.
std::string_view without_page_number(std::string_view stem);

}  // namespace palkiln
