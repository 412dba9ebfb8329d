#pragma once

#include "draft.h"
#include "palkiln/base/json.h"

namespace palkiln {

/// A file that was dropped on the page, or named on the command line, and is not in the project.
struct TriedFile {
  enum class Kind { kPicture, kPalette, kModel };

  /// A relative path, with any folders that were dropped with the file. It has no "..", so it stays
  /// below the folder that it is joined to.
  Path name;
  Kind kind = Kind::kPicture;
  std::shared_ptr<const Bytes> bytes;
  std::vector<Input> pictures;  ///< One for each frame.
};

/// Holds the files that are only being tried.
class Tray {
 public:
  /// Adds a file, in place of any other of that name. Throws an Error that names the file.
  void put(std::string_view name, Bytes bytes);
  /// The files that `names` lists, or all the files if `names` is null.
  std::vector<TriedFile> select(const Json& names) const;
  void remove(std::span<const TriedFile> files);

  std::vector<Input> pictures() const;
  Json describe() const;

 private:
  std::map<Path, TriedFile> files_;
};

/// The folders in which the project finds pictures to convert, as paths from the project's folder.
std::vector<std::string> picture_folders(const Draft& draft);

/// What `add_to_project` leaves to its caller.
struct Addition {
  std::vector<OutputFile> files;  ///< To write, once the draft has proved sound.
  std::string note;               ///< For the user.
};

/// Finds each picture and model a place below the project's folder, and adds any table or rule that
/// it needs. A palette becomes the draft's palette. Pictures go into `folder` if that is one of the
/// `picture_folders`, or else into the first of them. Throws Error.
Addition add_to_project(Draft& draft, std::span<const TriedFile> files, const std::string& folder);

}  // namespace palkiln
