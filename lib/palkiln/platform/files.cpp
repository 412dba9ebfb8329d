#include "palkiln/platform/files.h"

#include <algorithm>
#include <deque>

#include "palkiln/platform/descriptor.h"
#include "palkiln/platform/file_source.h"
#include "palkiln/platform/system.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

FileStatus to_status(const uv_stat_t& info) {
  return {.identity = {info.st_dev, info.st_ino},
          .is_folder = (info.st_mode & S_IFMT) == S_IFDIR,
          .is_regular = (info.st_mode & S_IFMT) == S_IFREG,
          .size = info.st_size,
          .changed_ns = std::int64_t{info.st_ctim.tv_sec} * 1'000'000'000 + info.st_ctim.tv_nsec};
}

class InputFile {
 public:
  explicit InputFile(const Path& path) : file_(path, UV_FS_O_RDONLY) {
    if (file_.number() < 0) fail(file_.number());
    FileRequest request;  // Windows has no status for a pipe.
    if (request.call(uv_fs_fstat, file_.number()) == 0) status_ = to_status(request.statbuf);
    if (status_.is_folder) throw Error("this is a folder; expected a file");
  }

  // Zero for a pipe.
  std::size_t size() const { return status_.is_regular ? status_.size : 0; }

  // Appends `count` bytes from `offset`, or from where the last read ended if that is negative.
  // Returns false at the end of the file, with what there was.
  bool append(Bytes& bytes, std::size_t count, std::int64_t offset = -1) const {
    std::size_t filled = bytes.size();
    bytes.resize(filled + count);
    while (filled < bytes.size()) {
      const uv_buf_t room = uv_buf_init(reinterpret_cast<char*>(&bytes[filled]),
                                        std::min(bytes.size() - filled, kLongestTransfer));
      const int got = FileRequest().call(uv_fs_read, file_.number(), &room, 1, offset);
      if (got == 0 || got == UV_EOF) {
        bytes.resize(filled);
        return false;
      }
      if (got == UV_EINTR) continue;
      if (got < 0) fail(got);
      filled += got;
      if (offset >= 0) offset += got;
    }
    return true;
  }

 private:
  [[noreturn]] static void fail(int status) {
    throw Error("cannot read it: {}", system_reason(status));
  }

  Descriptor file_;
  FileStatus status_;
};

std::optional<Path> link_target(const Path& path) {
  FileRequest request;
  if (request.call(uv_fs_readlink, system_name(path).c_str()) < 0) return std::nullopt;
  return static_cast<const char*>(request.ptr);
}

class Disk : public FileSource {
 public:
  Bytes read(const Path& path, const SizeCheck& check) const override {
    const InputFile file(path);
    check(file.size());
    Bytes bytes;
    if (file.size() > 0) {
      file.append(bytes, file.size());
      return bytes;
    }
    while (file.append(bytes, 1 << 16)) check(bytes.size());
    check(bytes.size());
    return bytes;
  }

  Bytes read_part(const Path& path, std::uint64_t offset, std::size_t count) const override {
    const InputFile file(path);
    Bytes bytes;
    if (offset < file.size())
      file.append(bytes, std::min<std::uint64_t>(count, file.size() - offset),
                  static_cast<std::int64_t>(offset));
    return bytes;
  }

  std::optional<FileStatus> status(const Path& path) const override {
    FileRequest request;
    if (request.call(uv_fs_stat, system_name(path).c_str()) < 0) return std::nullopt;
    return to_status(request.statbuf);
  }

  std::vector<FolderEntry> list(const Path& path) const override {
    FileRequest request;
    if (const int code = request.call(uv_fs_scandir, system_name(path).c_str(), 0); code < 0)
      throw Error("cannot read this folder: {}", system_reason(code));
    std::vector<FolderEntry> entries;
    for (uv_dirent_t found; uv_fs_scandir_next(&request, &found) == 0;) {
      FolderEntry entry{found.name, found.type == UV_DIRENT_DIR};
      if (found.type != UV_DIRENT_DIR && found.type != UV_DIRENT_FILE) {
        const auto target = status(path / entry.name);
        entry.is_link = link_target(path / entry.name).has_value();
        entry.is_folder = target && target->is_folder;
        entry.is_special = target && !target->is_folder && !target->is_regular;
      }
      entries.push_back(std::move(entry));
    }
    return entries;
  }
};

}  // namespace

const FileSource& disk() {
  static const Disk kDisk;
  return kDisk;
}

bool is_same_file(const Path& a, const Path& b) {
  if (a == b) return true;
  const std::optional<FileStatus> first = file_status(a), second = file_status(b);
  return first && second && first->identity == second->identity;
}

Path normal_path(const Path& path) { return std::filesystem::absolute(path).lexically_normal(); }

Path path_from(const Path& folder, const Path& path) {
  const Path whole = normal_path(path),
             relative = whole.lexically_relative(normal_path(folder / "."));
  return relative.empty() ? whole : relative;
}

// std::filesystem::weakly_canonical stops at the first name that is missing. A write does not: it
// follows a dangling link, and makes the folder "new" in "new/../link".
Path real_path(const Path& path) {
  constexpr int kMostLinks = 40;
  const Path whole = std::filesystem::absolute(path);
  std::deque<Path> parts(whole.begin(), whole.end());
  Path real;
  for (int links = 0; !parts.empty();) {
    const Path part = std::move(parts.front());
    parts.pop_front();
    if (part.empty() || part == ".") continue;
    real = part == ".." ? real.parent_path() : real / part;
    const std::optional<Path> target = link_target(real);
    if (!target || ++links > kMostLinks) continue;
    real = real.parent_path();
    parts.insert(parts.begin(), target->begin(), target->end());
  }
  return real;
}

FileLock lock_file(const Path& path) {
  std::error_code ignored;  // Opening then fails, and says why.
  std::filesystem::create_directories(path.parent_path(), ignored);
  const auto file = std::make_shared<Descriptor>(path, UV_FS_O_CREAT | UV_FS_O_RDWR);
  if (file->number() < 0) throw Error("cannot make it: {}", system_reason(file->number()));
  lock_descriptor(file->number());
  return file;
}

bool remove_empty_folder(const Path& path) {
  return FileRequest().call(uv_fs_rmdir, system_name(path).c_str()) == 0;
}

void remove_file(const Path& path) {
  const int status = FileRequest().call(uv_fs_unlink, system_name(path).c_str());
  if (status < 0 && status != UV_ENOENT) throw Error("cannot remove it: {}", system_reason(status));
}

void make_folder(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw Error("cannot make the folder {}: {}", path.generic_string(), error.message());
}

}  // namespace palkiln
