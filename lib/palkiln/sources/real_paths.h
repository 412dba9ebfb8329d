#pragma once

#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "palkiln/base/path.h"

namespace palkiln {

/// Gives each file one path, however it is spelled: absolute, and with every link and ".."
/// followed. It remembers folders, so it is quick for a batch, and good for one run. Thread-safe.
class RealPaths {
 public:
  std::string of(const Path& path);

 private:
  struct Folder {
    std::string path;  // With its slash.
    std::unordered_set<std::string> links;
  };

  const Folder& folder_at(const std::string& text);

  std::mutex mutex_;
  std::unordered_map<std::string, Folder> folders_;
};

/// The folder of "/out/a.tex", with its slash: "/out/".
inline std::string_view folder_part(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

/// "/out/level" for "/out/level.json".
inline std::string_view without_extension(std::string_view path) {
  const std::size_t last = path.find_last_of("./");
  return last != std::string_view::npos && path[last] == '.' ? path.substr(0, last) : path;
}

}  // namespace palkiln
