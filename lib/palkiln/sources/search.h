#pragma once

// Folders and globs, and the files that they stand for.

#include <functional>
#include <string>
#include <vector>

#include "palkiln/base/path.h"

namespace palkiln {

/// True unless `argument` is a folder or a glob. A path that exists is never a glob.
bool is_single_file(const Path& argument);

/// The folder in which `argument` starts to look: itself, a glob's fixed part, or a file's folder.
Path search_root(const Path& argument);

struct Found {
  Path root;  ///< Empty for the working folder.
  /// Relative to `root`, and sorted so that "a2" comes before "a10".
  std::vector<std::string> files;
  /// How many were passed over: pipes, devices, and files whose names start with a dot.
  std::size_t others = 0;
};

/// The files below a folder, or those that a glob fits, in which `**` is any number of folders.
/// Links are followed, but never in a circle. It passes over each file and folder that `is_hidden`.
/// Throws Error if the folder is missing, or cannot be read.
Found search(const Path& argument,
             const std::function<bool(const Path&, bool is_folder)>& is_hidden);

/// A pattern of `--skip` or of a rule. It fits any run of a path's parts.
class Glob {
 public:
  explicit Glob(std::string_view text);

  /// True if the pattern fits a run of a path's `parts` that ends within the last `own` parts.
  bool fits(std::span<const std::string> parts, std::size_t own) const;

 private:
  std::vector<std::string> parts_;
};

/// The names along a path, without "." and any ".." that can be taken out.
std::vector<std::string> parts_of(const Path& path);

}  // namespace palkiln
