// Writing files so that each is at every moment the old one or the new.
//
// Where the system allows, the bytes go into a file that has no name yet, so that even SIGKILL
// leaves nothing half written behind. That is also the quickest way: a new output costs one change
// to its folder instead of two.
#include <atomic>
#include <csignal>
#include <cstdio>
#include <deque>

#include <fcntl.h>
#include <sys/stat.h>

#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/base/text.h"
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

constexpr std::string_view kTemporaryPrefix = ".palkiln-";

// A hidden name beside the target. It is gone when this is, and Ctrl-C waits until then.
class TemporaryName {
 public:
  explicit TemporaryName(const Path& target) {
    static std::atomic<unsigned> serial;
    path_ = folder_of(target) / fmt::format("{}{}-{}.tmp", kTemporaryPrefix, ::getpid(), serial++);
  }
  TemporaryName(const TemporaryName&) = delete;
  ~TemporaryName() { ::unlink(c_str()); }

  const char* c_str() const { return path_.c_str(); }

  // Returns true if the old file now has this name.
  bool move_to(const Path& target) const {
#ifdef RENAME_EXCHANGE
    // A rename over an old file makes ext4 flush the new one, which doubles the time of a rerun.
    if (::renameat2(AT_FDCWD, c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0) return true;
#endif
    if (::rename(c_str(), target.c_str()) != 0) fail();
    return false;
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

void write_new(const TemporaryName& name, ByteView bytes, OldMode old_mode) {
  make_folder(folder_of(name.c_str()));
  Descriptor file(::open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode));
  fill(file, bytes, old_mode);
  if (!file.close()) fail();
}

// Where bytes for some path have to go.
struct Target {
  explicit Target(const Path& named) : path(named), is_stream(is_standard_stream(named)) {
    struct stat old {};
    if (is_stream || ::lstat(path.c_str(), &old) != 0) return;
    const bool is_a_link = S_ISLNK(old.st_mode);
    const bool exists = !is_a_link || ::stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) fail();
    is_stream = exists && !S_ISREG(old.st_mode);
    if (is_a_link && !is_stream) path = real_path(named);
    if (exists) old_mode = old.st_mode & 0777;
  }

  void write_in_place(ByteView bytes) const {
    write_all(Descriptor(is_standard_stream(path) ? ::dup(STDOUT_FILENO)
                                                  : ::open(path.c_str(), O_WRONLY | O_CLOEXEC)),
              bytes);
  }

  Path path;
  bool is_stream;  // A device or a pipe, which cannot be replaced.
  OldMode old_mode;
};

// One of several files that change together.
class StagedFile {
 public:
  explicit StagedFile(const OutputFile& file)
      : file_(file), target_(file.path), temporary_(target_.path) {
    if (!target_.is_stream) write_new(temporary_, file.bytes, target_.old_mode);
  }

  const Path& path() const { return file_.path; }

  void write_if_stream() const {
    if (target_.is_stream) target_.write_in_place(file_.bytes);
  }

  void commit() {
    if (target_.is_stream) return;
    holds_old_file_ = temporary_.move_to(target_.path);
    is_new_ = !target_.old_mode;
  }

  void undo() const {
    if (holds_old_file_) ::rename(temporary_.c_str(), target_.path.c_str());
    if (is_new_) ::unlink(target_.path.c_str());
  }

 private:
  const OutputFile& file_;
  Target target_;
  TemporaryName temporary_;
  bool holds_old_file_ = false;
  bool is_new_ = false;
};

}  // namespace

void write_file_atomically(const Path& path, ByteView bytes) {
  const Target target(path);
  if (target.is_stream) return target.write_in_place(bytes);
  if (write_unnamed(target.path, bytes, target.old_mode)) return;
  const TemporaryName temporary(target.path);
  write_new(temporary, bytes, target.old_mode);
  temporary.move_to(target.path);
}

void write_files_together(std::span<const OutputFile> files) {
  if (files.size() == 1)
    return in_context(files[0].path.string(),
                      [&] { write_file_atomically(files[0].path, files[0].bytes); });
  std::deque<StagedFile> staged;
  for (const OutputFile& file : files)
    in_context(file.path.string(), [&] { staged.emplace_back(file); });
  for (const StagedFile& file : staged)
    in_context(file.path().string(), [&] { file.write_if_stream(); });
  try {
    for (StagedFile& file : staged) in_context(file.path().string(), [&] { file.commit(); });
  } catch (const Error&) {
    for (const StagedFile& file : staged) file.undo();
    throw;
  }
}

void append_to_file(const Path& path, ByteView bytes) {
  write_all(
      Descriptor(::open(path.c_str(), O_CREAT | O_APPEND | O_WRONLY | O_CLOEXEC, kNewFileMode)),
      bytes);
}

void remove_dead_temporaries(const Path& folder) try {
  for (const FolderEntry& entry : list_folder(folder)) {
    if (!entry.name.starts_with(kTemporaryPrefix)) continue;
    const auto parts = split(std::string_view(entry.name).substr(kTemporaryPrefix.size()), "-.");
    const int process = parts.size() == 3 && to_int(parts[1]) && parts[2] == "tmp"
                            ? to_int(parts[0]).value_or(0)
                            : 0;
    if (process > 0 && ::kill(process, 0) != 0 && errno == ESRCH)
      ::unlink((folder / entry.name).c_str());
  }
} catch (const Error&) {
  return;  // A folder that cannot be listed may still take files.
}

}  // namespace palkiln
