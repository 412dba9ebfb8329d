#include "palkiln/platform/files.h"

#include <algorithm>
#include <deque>
#include <memory>

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include "palkiln/base/error.h"
#include "palkiln/platform/posix/descriptor.h"

namespace palkiln {
namespace {

FileStatus to_status(const struct stat& info) {
  return {.identity = {info.st_dev, info.st_ino},
          .is_folder = S_ISDIR(info.st_mode),
          .is_regular = S_ISREG(info.st_mode),
          .size = static_cast<std::uint64_t>(info.st_size),
          .changed_ns = info.st_ctim.tv_sec * 1'000'000'000 + info.st_ctim.tv_nsec};
}

class InputFile {
 public:
  explicit InputFile(const Path& path)
      : file_(is_standard_stream(path) ? ::dup(STDIN_FILENO)
                                       : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    struct stat info {};
    if (!file_ || ::fstat(file_.number(), &info) != 0) fail();
    status_ = to_status(info);
    if (status_.is_folder) throw Error("this is a folder; expected a file");
  }

  // Zero for a pipe.
  std::size_t size() const { return status_.is_regular ? status_.size : 0; }

  void seek(std::uint64_t offset) const {
    if (::lseek(file_.number(), static_cast<off_t>(offset), SEEK_SET) < 0) fail();
  }

  // Appends `count` bytes, or returns false at the end of the file with what there was.
  bool append(Bytes& bytes, std::size_t count) const {
    std::size_t filled = bytes.size();
    bytes.resize(filled + count);
    while (filled < bytes.size()) {
      const ssize_t got = ::read(file_.number(), &bytes[filled], bytes.size() - filled);
      if (got < 0 && errno != EINTR) fail();
      if (got == 0) {
        bytes.resize(filled);
        return false;
      }
      filled += std::max<ssize_t>(got, 0);
    }
    return true;
  }

 private:
  [[noreturn]] static void fail() { throw Error("cannot read it: {}", system_reason()); }

  Descriptor file_;
  FileStatus status_;
};

Bytes read_all(const InputFile& file, std::size_t limit) {
  const auto check = [&](std::size_t size) {
    if (size > limit) throw Error("the file is larger than the limit of {} MiB", limit >> 20);
  };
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

}  // namespace

Bytes read_file(const Path& path, std::size_t limit) { return read_all(InputFile(path), limit); }

Bytes read_file_checked(const Path& path, std::size_t size, const std::function<void()>& check) {
  const InputFile file(path);
  if (file.size() > size && !is_standard_stream(path)) check();
  return read_all(file, std::numeric_limits<std::size_t>::max());
}

Bytes read_file_part(const Path& path, std::uint64_t offset, std::size_t count) {
  const InputFile file(path);
  Bytes bytes;
  if (offset < file.size()) {
    file.seek(offset);
    file.append(bytes, std::min<std::uint64_t>(count, file.size() - offset));
  }
  return bytes;
}

std::optional<FileStatus> file_status(const Path& path) {
  struct stat info {};
  if (::stat(path.c_str(), &info) != 0) return std::nullopt;
  return to_status(info);
}

Path normal_path(const Path& path) { return std::filesystem::absolute(path).lexically_normal(); }

bool is_within(const Path& path, const Path& folder) {
  return (normal_path(path) / "").native().starts_with((normal_path(folder) / "").native());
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
    std::error_code is_no_link;
    const Path target = std::filesystem::read_symlink(real, is_no_link);
    if (is_no_link || ++links > kMostLinks) continue;
    real = real.parent_path();
    parts.insert(parts.begin(), target.begin(), target.end());
  }
  return real;
}

bool is_empty_folder(const Path& path) {
  std::error_code error;
  return is_folder(path) && std::filesystem::is_empty(path, error);
}

bool remove_empty_folder(const Path& path) { return ::rmdir(path.c_str()) == 0; }

void remove_file(const Path& path) {
  if (::unlink(path.c_str()) != 0 && errno != ENOENT)
    throw Error("cannot remove it: {}", system_reason());
}

void make_folder(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw Error("cannot make the folder {}: {}", path.string(), error.message());
}

std::vector<FolderEntry> list_folder(const Path& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(path.c_str()), ::closedir);
  if (!folder) throw Error("cannot read this folder: {}", system_reason());
  std::vector<FolderEntry> entries;
  while (const dirent* found = ::readdir(folder.get())) {
    FolderEntry entry{found->d_name, found->d_type == DT_DIR};
    if (entry.name == "." || entry.name == "..") continue;
    if (found->d_type != DT_DIR && found->d_type != DT_REG) {
      const auto status = file_status(path / entry.name);
      std::error_code ignored;
      entry.is_link =
          found->d_type == DT_LNK || std::filesystem::is_symlink(path / entry.name, ignored);
      entry.is_folder = status && status->is_folder;
      entry.is_special = status && !status->is_folder && !status->is_regular;
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

bool matches_wildcard(const std::string& pattern, const std::string& name) {
  return ::fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD | FNM_NOESCAPE) == 0;
}

}  // namespace palkiln
