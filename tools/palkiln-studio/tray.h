#pragma once

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// A file that was dropped on the page, or named on the command line, and is not in the project.
struct TriedFile {
  enum class Kind { kPicture, kPalette, kModel };

  Path name;  ///< With any folders that it was dropped in. It stays below whatever it is put into.
  Kind kind = Kind::kPicture;
  std::shared_ptr<const Bytes> bytes;
  std::vector<Input> pictures;  ///< One for each frame.
};

/// Holds the files that are only being tried.
class Tray {
 public:
  /// Takes the place of any file of that name. Throws an Error that names the file.
  void put(std::string_view name, Bytes bytes);
  /// Those that `names` lists, or all if it is null.
  std::vector<TriedFile> select(const Json& names) const;
  void remove(std::span<const TriedFile> files);

  std::vector<Input> pictures() const;
  Json describe() const;

 private:
  std::map<Path, TriedFile> files_;
};

/// The folders in which the project finds pictures to convert, from its own folder.
std::vector<std::string> picture_folders(const Draft& draft);

/// Writes a picture or a model into the project's folder, and adds any table or rule that it needs.
/// A palette becomes the draft's. `folder` is one of the `picture_folders`, or else the first of
/// those is taken. Returns what the user should be told. Throws Error.
std::string add_to_project(Draft& draft, std::span<const TriedFile> files,
                           const std::string& folder);

}  // namespace palkiln
