#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "palkiln/base/path.h"
#include "palkiln/base/text.h"
#include "palkiln/base/warning.h"
#include "palkiln/options.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/archives.h"
#include "palkiln/sources/parts.h"
#include "palkiln/sources/search.h"

namespace palkiln {

/// Thrown when the folders and globs of a job hold no picture at all.
class NoPictures : public Error {
 public:
  using Error::Error;
};

struct Input {
  Path path;
  Path relative;       ///< Its path below the folder or glob that found it; a named file's name.
  bool named = false;  ///< It was given by itself, not found.
  std::shared_ptr<const Member> member;  ///< If the file is an archive.
  std::shared_ptr<const Part> part;  ///< If the picture is one of several that were cut from it.
  /// For a lump whose bytes do not tell its format or size, and whose place does.
  std::string format;
  std::optional<Size> size;

  /// The positions of the `globs` that fit a run of its path's parts which ends within `relative`.
  /// So "hud", "hud/*.png" and "art/hud/**" all fit art/hud/face.png, when that was found in art.
  std::vector<std::size_t> fitting(std::span<const Glob> globs) const;

  /// For messages.
  std::string name() const;
};

class InputSet;

/// Which of the pictures that it finds a job takes, and in what parts.
struct Selection {
  std::vector<std::string> skip;  ///< Globs. They hold for named files too.
  Cutting cutting;

  // The rest is set by whoever runs the job, and may be empty.
  /// True of the files and folders that a search passes over, since they are outputs.
  std::function<bool(const Path&)> is_hidden;
  /// True of a folder that counts as empty if it is not there, since another job would make it.
  std::function<bool(const Path&)> may_be_missing;
  /// The files to take in place of a search, which has been made already.
  std::shared_ptr<const InputSet> found;

  bool skips(const Input& input) const;

  /// The same choice of files, each taken whole.
  Selection uncut() const { return {skip, {}, is_hidden, may_be_missing}; }
};

/// What a search does with the glow mask NAME_glow, when it finds NAME too. One that is
/// warned of is left out as well.
enum class Masks { kTaken, kWarnedOf, kLeftOut };

struct SearchOptions {
  ReadOptions read;  ///< The extensions of a format that it names count as pictures'.
  Path output;       ///< A folder that is never entered.
  Selection selection;
  bool opens_archives = true;     ///< A named archive stands for its pictures, as a folder would.
  bool takes_mods_apart = false;  ///< A PWAD or a PK3 also gives the members that are copied.
  bool takes_lumps = false;       ///< Files that are named as bare lumps count as pictures too.
  Masks masks = Masks::kLeftOut;

  /// For a search for something else than pictures: what that is called, which files are of the
  /// kind, and the parts that each stands for.
  std::string noun = "pictures";
  std::function<bool(const Path&)> is_wanted;
  std::function<std::vector<Part>(const Input&)> split;
};

/// The pictures that a list of files, folders and globs stands for.
///
/// A named file is taken whatever it is called, and even if it is missing, so that it fails alone.
/// Folders and globs are searched for files with a picture's extension. An editor's own file gives
/// way to a picture of the same name beside it, which is its export. The order is that of the
/// arguments, then of the names.
class InputSet {
 public:
  InputSet() = default;
  /// Throws NoPictures if there are none at all.
  explicit InputSet(std::span<const Path> arguments, const SearchOptions& options = {});

  std::size_t size() const { return entries_.size(); }
  Input operator[](std::size_t i) const { return input_of(entries_[i]); }
  std::vector<Path> paths() const;

  /// Files that a search met and that are no pictures.
  std::size_t skipped() const { return skipped_; }

  /// For each argument that yielded nothing, though another did.
  const Warnings& warnings() const { return warnings_; }

  /// The whole files behind the inputs at these rising positions.
  InputSet files_at(std::span<const std::size_t> positions) const;

 private:
  // A Path is some 300 bytes with its parts, which would show in a batch of 20,000 files.
  struct Entry {
    std::string relative;
    std::uint32_t root = 0;
    bool named = false;
    std::shared_ptr<const Member> member;  // Then the root is the archive.
    std::shared_ptr<const Part> part;
  };

  Input input_of(const Entry& entry) const;
  void add(const Path& argument, const SearchOptions& options);
  void add_found(const Path& argument, const SearchOptions& options);
  void add_members(const Path& archive, const SearchOptions& options);
  void cut(const std::function<std::vector<Part>(const Input&)>& split);

  void drop_masks(const SearchOptions& options);
  void drop_repeats();

  std::vector<std::string> roots_;
  std::vector<Entry> entries_;
  std::size_t skipped_ = 0;
  Warnings warnings_;
};

}  // namespace palkiln
