#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/error.h"
#include "palkiln/base/path.h"
#include "palkiln/base/text.h"
#include "palkiln/base/warning.h"
#include "palkiln/formats/file_options.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/archives.h"
#include "palkiln/sources/parts.h"

namespace palkiln {

/// Thrown when the folders and globs of a job hold no picture at all.
class NoPictures : public Error {
 public:
  using Error::Error;
};

struct Input {
  Path path;
  Path relative;       ///< Its place below the folder or glob that found it; a named file's name.
  bool named = false;  ///< It was given by itself, not found.
  std::shared_ptr<const Member> member;  ///< If the file is an archive.
  std::shared_ptr<const Part> part;  ///< If the picture is one of several that were cut from it.

  /// True if `glob` fits a run of its path's parts that ends within `relative`. So "hud",
  /// "hud/*.png" and "art/hud/**" all fit art/hud/face.png, when that was found in art.
  bool matches(std::string_view glob) const;

  /// For messages.
  std::string name() const;
};

/// Which of the pictures that it finds a job takes, and in what parts.
struct Selection {
  std::function<bool(const Path&)>
      is_made;                    ///< Asked of each file that a search finds. May be empty.
  std::vector<std::string> skip;  ///< For `Input::matches`. They hold for named files too.
  Cutting cutting;
};

/// What a search does with the glow mask NAME_glow, when it finds NAME too.
enum class Masks { kTaken, kWarnedOf, kLeftOut };

struct SearchOptions {
  ReadOptions read;  ///< The extensions of a format that it names count as pictures'.
  Path output;       ///< A folder that is never entered.
  Selection selection;
  bool opens_archives = true;  ///< A named archive stands for its pictures, as a folder would.
  bool takes_all = false;      ///< Pictures or not.
  Masks masks = Masks::kTaken;

  /// For a search for something else than pictures: what that is called, which files are of the
  /// kind, and the parts that each stands for.
  std::string noun = "pictures";
  std::function<bool(const Path&)> is_wanted;
  std::function<std::vector<Part>(const Input&)> split;
};

/// The pictures that a list of files, folders and globs stands for.
///
/// A named file is taken whatever it is called, and even if it is missing, so that it fails alone.
/// Folders are searched recursively for files with a picture's extension, leaving out hidden ones
/// and following links, but never in a circle. An editor's own file gives way to a picture of the
/// same name beside it, which is its export. A path that exists is never a glob; in a glob `**` is
/// any number of folders. The order is that of the arguments, then of the names, with numbers
/// counted as numbers.
class InputSet {
 public:
  InputSet() = default;
  /// Throws NoPictures if there are none at all.
  explicit InputSet(std::span<const Path> arguments, const SearchOptions& options = {});

  std::size_t size() const { return entries_.size(); }
  Input operator[](std::size_t i) const;
  std::vector<Path> paths() const;
  bool has_extension(std::size_t i, std::string_view extension) const {
    return entries_[i].relative.ends_with(extension);
  }

  /// Files that a search met and that are no pictures.
  std::size_t skipped() const { return skipped_; }

  /// For each argument that yielded nothing, though another did.
  const WarningList& warnings() const { return warnings_; }

  /// Drops the inputs at these rising positions, and counts them as skipped.
  void skip(std::span<const std::size_t> positions);

  /// Drops `file` if a search found it: a job's own output from an earlier run is no input.
  void leave_out(const Path& file);

 private:
  class Search;

  // A Path is some 300 bytes with its parts, which would show in a batch of 20,000 files.
  struct Entry {
    std::string relative;
    std::uint32_t root = 0;
    bool named = false;
    std::shared_ptr<const Member> member;  // Then the root is the archive.
    std::shared_ptr<const Part> part;
  };

  void add_members(const Path& archive);
  void cut(const std::function<std::vector<Part>(const Input&)>& split);

  void drop_masks();
  void warn_of_masks();
  void drop_matches(const std::string& glob);
  void drop_repeats();

  std::vector<std::string> roots_;
  std::vector<Entry> entries_;
  std::size_t skipped_ = 0;
  WarningList warnings_;
};

/// The picture named NAME_glow beside NAME, if there is one.
std::optional<Path> glow_mask_beside(const Path& picture);

/// True unless `argument` is a folder or a glob.
bool is_single_file(const Path& argument);

/// The folder in which `argument` starts to look: itself, a glob's fixed part, or a file's folder.
Path search_root(const Path& argument);

}  // namespace palkiln
