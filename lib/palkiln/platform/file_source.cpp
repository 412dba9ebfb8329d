#include "palkiln/platform/file_source.h"

#include <algorithm>
#include <utility>

#include "palkiln/base/checksum.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

thread_local const FileSource* chosen_source = nullptr;

}  // namespace

const FileSource& present_files() { return chosen_source != nullptr ? *chosen_source : disk(); }

ReadingFrom::ReadingFrom(const FileSource& source)
    : outer_(std::exchange(chosen_source, &source)) {}

ReadingFrom::~ReadingFrom() { chosen_source = outer_; }

Bytes read_file(const Path& path, std::size_t limit) {
  return present_files().read(path, [limit](std::size_t size) {
    if (size > limit) throw Error("the file is larger than the limit of {} MiB", limit >> 20);
  });
}

Bytes read_file_part(const Path& path, std::uint64_t offset, std::size_t count) {
  return present_files().read_part(path, offset, count);
}

std::optional<FileStatus> file_status(const Path& path) { return present_files().status(path); }

std::vector<FolderEntry> list_folder(const Path& path) { return present_files().list(path); }

void UnsavedFiles::put(const Path& path, Bytes bytes) {
  const Path real = real_path(path);
  files_[path.filename()][real] = std::move(bytes);
  for (Path place = real; place.has_relative_path(); place = place.parent_path()) {
    folders_[place.parent_path()][place.filename().string()] = place != real;
    if (below_.status(place.parent_path())) break;
    has_new_folders_ = true;
  }
}

const Bytes* UnsavedFiles::find(const Path& path) const {
  const auto namesakes = files_.find(path.filename());
  if (namesakes == files_.end()) return nullptr;
  const auto file = namesakes->second.find(real_path(path));
  return file == namesakes->second.end() ? nullptr : &file->second;
}

Bytes UnsavedFiles::read(const Path& path, const SizeCheck& check) const {
  const Bytes* bytes = find(path);
  if (bytes == nullptr) return below_.read(path, check);
  check(bytes->size());
  return *bytes;
}

Bytes UnsavedFiles::read_part(const Path& path, std::uint64_t offset, std::size_t count) const {
  const Bytes* bytes = find(path);
  if (bytes == nullptr) return below_.read_part(path, offset, count);
  const ByteView rest = ByteView(*bytes).subspan(std::min<std::uint64_t>(offset, bytes->size()));
  return {rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(std::min(count, rest.size()))};
}

std::optional<FileStatus> UnsavedFiles::status(const Path& path) const {
  const std::optional<FileStatus> saved = below_.status(path);
  const Bytes* bytes = find(path);
  if (bytes == nullptr && !saved && has_new_folders_ && !path.empty()) {
    const auto folder = folders_.find(real_path(path));
    if (folder != folders_.end())
      return FileStatus{.identity = {0, reinterpret_cast<std::uintptr_t>(&*folder)},
                        .is_folder = true};
  }
  if (bytes == nullptr) return saved;
  // The checksum stands in for the time, so that other contents give another status.
  return FileStatus{.identity = saved ? saved->identity
                                      : FileIdentity{0, reinterpret_cast<std::uintptr_t>(bytes)},
                    .is_regular = true,
                    .size = bytes->size(),
                    .changed_ns = crc32(*bytes)};
}

std::vector<FolderEntry> UnsavedFiles::list(const Path& folder) const {
  const auto own = folders_.find(real_path(folder.empty() ? "." : folder));
  if (own == folders_.end()) return below_.list(folder);
  std::vector<FolderEntry> entries =
      below_.status(folder) ? below_.list(folder) : std::vector<FolderEntry>();
  std::erase_if(entries,
                [&](const FolderEntry& entry) { return own->second.contains(entry.name); });
  for (const auto& [name, is_folder] : own->second) entries.push_back({name, is_folder});
  return entries;
}

}  // namespace palkiln
