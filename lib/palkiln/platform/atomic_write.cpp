// Writing files so that each is at every moment the old one or the new.
//
// The bytes go into a hidden file beside the target, which is then renamed over it. That is what
// editors do, and so what a game that watches its assets expects. Linking a nameless file into
// place measured 5% quicker, but such a game would not see it.

#include <atomic>
#include <deque>

#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/platform/descriptor.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/shell.h"
#include "palkiln/platform/signals.h"
#include "palkiln/platform/system.h"

namespace palkiln {
namespace {

int checked(int status) {
  if (status < 0) throw Error("cannot write it: {}", system_reason(status));
  return status;
}

void write_all(const Descriptor& file, ByteView bytes) {
  checked(file.number());
  while (!bytes.empty()) {
    const uv_buf_t part = uv_buf_init(const_cast<char*>(as_text(bytes).data()),
                                      std::min(bytes.size(), kLongestTransfer));
    bytes = bytes.subspan(checked(FileRequest().call(uv_fs_write, file.number(), &part, 1, -1)));
  }
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

constexpr std::string_view kTemporaryPrefix = ".palkiln-";

// A hidden name beside the target. The destructor removes the file unless it was moved into place,
// and Ctrl-C waits until then.
class TemporaryName {
 public:
  explicit TemporaryName(const Path& target) {
    static std::atomic<unsigned> serial;
    static const int kProcess = uv_os_getpid();
    path_ = Path(target).replace_filename(
        fmt::format("{}{}-{}.tmp", kTemporaryPrefix, kProcess, serial++));
  }
  TemporaryName(const TemporaryName&) = delete;
  ~TemporaryName() {
    if (!has_moved_) FileRequest().call(uv_fs_unlink, system_name(path_).c_str());
  }

  const Path& path() const { return path_; }

  // Windows refuses while any program has the target open, as a virus scanner has for a moment.
  void move_to(const Path& target) {
    constexpr int kTries = 10, kPauseMilliseconds = 30;
    for (int tries = 1;; ++tries) {
      const int status =
          FileRequest().call(uv_fs_rename, system_name(path_).c_str(), system_name(target).c_str());
      if (status != UV_EBUSY && (status != UV_EPERM || kOwnShell != Shell::kWindows)) {
        has_moved_ = checked(status) == 0;
        return;
      }
      if (tries == kTries)
        throw Error(
            "cannot replace it: another program has it open, or it is read-only; it was left as it "
            "was");
      uv_sleep(kPauseMilliseconds);
    }
  }

 private:
  InterruptDelay delay_;
  Path path_;
  bool has_moved_ = false;
};

// A file that is written under a temporary name, until `commit` moves it to its path.
class StagedFile {
 public:
  StagedFile(const Path& named, ByteView bytes)
      : path_(named), bytes_(bytes), is_stream_(is_standard_stream(named)) {
    if (!is_stream_) look_at_old_file();
    if (is_stream_) return;
    const Path& temporary = temporary_.emplace(path_).path();
    constexpr int kFlags = UV_FS_O_CREAT | UV_FS_O_EXCL | UV_FS_O_WRONLY;
    std::optional<Descriptor> file(std::in_place, temporary, kFlags);
    if (file->number() < 0) {
      make_folder(folder_of(temporary));
      file.emplace(temporary, kFlags);
    }
    if (old_mode_) reserve_room(checked(file->number()), bytes.size());
    write_all(*file, bytes);
    if (old_mode_) FileRequest().call(uv_fs_fchmod, file->number(), *old_mode_);
    checked(file->close());
  }

  void write_if_stream() const {
    if (is_stream_) write_all(Descriptor(path_, UV_FS_O_WRONLY), bytes_);
  }

  // Makes it possible to `undo`.
  void keep_old_file() {
    if (old_mode_ && !is_stream_)
      checked(FileRequest().call(uv_fs_copyfile, system_name(path_).c_str(),
                                 system_name(old_file_.emplace(path_).path()).c_str(),
                                 UV_FS_COPYFILE_FICLONE));
  }

  void commit() {
    if (temporary_) temporary_->move_to(path_);
    is_in_place_ = temporary_.has_value();
  }

  void undo() {
    if (is_in_place_ && old_file_) old_file_->move_to(path_);
    if (is_in_place_ && !old_mode_) remove_file(path_);
  }

 private:
  void look_at_old_file() {
    FileRequest own, followed;
    if (own.call(uv_fs_lstat, system_name(path_).c_str()) < 0) return;
    const bool is_a_link = (own.statbuf.st_mode & S_IFMT) == S_IFLNK;
    const int status = is_a_link ? followed.call(uv_fs_stat, system_name(path_).c_str()) : 0;
    const std::uint64_t mode = (is_a_link ? followed : own).statbuf.st_mode;
    if (status != UV_ENOENT && checked(status) == 0) {
      is_stream_ = (mode & S_IFMT) != S_IFREG;
      old_mode_ = mode & 0777;
    }
    if (is_a_link && !is_stream_) path_ = real_path(path_);
  }

  Path path_;
  ByteView bytes_;
  bool is_stream_;  // A device or a pipe, which cannot be replaced.
  bool is_in_place_ = false;
  std::optional<int> old_mode_;  // The file's permissions, if it is there already.
  std::optional<TemporaryName> temporary_, old_file_;
};

}  // namespace

void write_file_atomically(const Path& path, ByteView bytes) {
  StagedFile file(path, bytes);
  file.write_if_stream();
  file.commit();
}

void write_files_together(std::span<const OutputFile> files) {
  std::deque<StagedFile> staged;
  const auto for_each_file = [&](const auto& work) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      try {
        work(i);
      } catch (const Error& error) {
        for (StagedFile& file : staged) file.undo();
        throw PlacedError<Error>(files[i].path.generic_string(), error.what());
      }
    }
  };
  for_each_file([&](std::size_t i) { staged.emplace_back(files[i].path, files[i].bytes); });
  for_each_file([&](std::size_t i) { staged[i].write_if_stream(); });
  for_each_file([&](std::size_t i) {
    if (i + 1 < files.size()) staged[i].keep_old_file();
    staged[i].commit();
  });
}

Appender open_to_append(const Path& path) {
  make_folder(folder_of(path));
  const auto file =
      std::make_shared<Descriptor>(path, UV_FS_O_CREAT | UV_FS_O_APPEND | UV_FS_O_WRONLY);
  return [file](ByteView bytes) { write_all(*file, bytes); };
}

void remove_dead_temporaries(const Path& folder) try {
  for (const FolderEntry& entry : list_folder(folder)) {
    if (!entry.name.starts_with(kTemporaryPrefix)) continue;
    const auto parts = split(std::string_view(entry.name).substr(kTemporaryPrefix.size()), "-.");
    const int process = parts.size() == 3 && to_int(parts[1]) && parts[2] == "tmp"
                            ? to_int(parts[0]).value_or(0)
                            : 0;
    if (process > 0 && uv_kill(process, 0) == UV_ESRCH) remove_file(folder / entry.name);
  }
} catch (const Error&) {
  return;  // A folder that cannot be listed may still take files.
}

}  // namespace palkiln
