// write_file_atomically.
//
// Where the system allows, the bytes go into a file that has no name yet, so that even SIGKILL
// leaves nothing half written behind. That is also the quickest way: a new output costs one change
// to its folder instead of two.
#include <atomic>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>

#include "palkiln/base/error.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/posix/descriptor.h"
#include "palkiln/platform/signals.h"

namespace palkiln {
namespace {

constexpr mode_t kNewFileMode = 0666;  // Less the user's umask.

[[noreturn]] void fail() { throw Error("cannot write it: {}", system_reason()); }

void write_all(const Descriptor& file, ByteView bytes) {
  if (!file) fail();
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes = bytes.subspan(written);
  }
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

// A hidden name beside the target. It is gone when this is, and Ctrl-C waits until then.
class TemporaryName {
 public:
  explicit TemporaryName(const Path& target) {
    static std::atomic<unsigned> serial;
    path_ = folder_of(target) / fmt::format(".palkiln-{}-{}.tmp", ::getpid(), serial++);
  }
  TemporaryName(const TemporaryName&) = delete;
  ~TemporaryName() { ::unlink(c_str()); }

  const char* c_str() const { return path_.c_str(); }

  void move_to(const Path& target) const {
#ifdef RENAME_EXCHANGE
    // A rename over an old file makes ext4 flush the new one, which doubles the time of a rerun.
    if (::renameat2(AT_FDCWD, c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0) return;
#endif
    if (::rename(c_str(), target.c_str()) != 0) fail();
  }

 private:
  InterruptDelay delay_;
  Path path_;
};

// The file's permissions, if it is there already.
using OldMode = std::optional<mode_t>;

void fill(const Descriptor& file, ByteView bytes, OldMode old_mode) {
  write_all(file, bytes);
  if (old_mode) ::fchmod(file.number(), *old_mode);
}

// False if the system or the folder cannot do it this way.
bool write_unnamed([[maybe_unused]] const Path& path, [[maybe_unused]] ByteView bytes,
                   [[maybe_unused]] OldMode old_mode) {
#ifdef O_TMPFILE
  const Descriptor file(
      ::open(folder_of(path).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode));
  if (!file) return false;
  fill(file, bytes, old_mode);

  const std::string self = fmt::format("/proc/self/fd/{}", file.number());
  const auto link_as = [&](const char* name) {
    // Older kernels allow the first way, which saves a walk through /proc, only to root.
    return ::linkat(file.number(), "", AT_FDCWD, name, AT_EMPTY_PATH) == 0 ||
           ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
  };
  if (!old_mode && link_as(path.c_str())) return true;
  const TemporaryName temporary(path);
  if (!link_as(temporary.c_str())) return false;
  temporary.move_to(path);
  return true;
#else
  return false;
#endif
}

void write_named(const Path& path, ByteView bytes, OldMode old_mode) {
  make_folder(folder_of(path));

  const TemporaryName temporary(path);
  Descriptor file(::open(temporary.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode));
  fill(file, bytes, old_mode);
  if (!file.close()) fail();
  temporary.move_to(path);
}

}  // namespace

void write_file_atomically(const Path& path, ByteView bytes) {
  if (is_standard_stream(path)) return write_all(Descriptor(::dup(STDOUT_FILENO)), bytes);

  struct stat old {};
  const bool exists = ::lstat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error)) {
      const Path behind_link = std::filesystem::canonical(path, error);
      if (!error) return write_file_atomically(behind_link, bytes);
    }
    const int flags = O_CREAT | O_WRONLY | O_TRUNC | O_CLOEXEC;
    return write_all(Descriptor(::open(path.c_str(), flags, kNewFileMode)), bytes);
  }
  const OldMode old_mode = exists ? OldMode(old.st_mode & 0777) : std::nullopt;
  if (!write_unnamed(path, bytes, old_mode)) write_named(path, bytes, old_mode);
}

}  // namespace palkiln
