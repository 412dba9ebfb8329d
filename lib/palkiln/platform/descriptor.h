// For the sources of this folder alone.
#pragma once

#include <string>
#include <utility>

#include <uv.h>

#include "palkiln/base/path.h"

namespace palkiln {

/// One call to libuv's file functions, made on this thread. They give a negative status for an
/// error.
struct FileRequest : uv_fs_t {
  FileRequest() : uv_fs_t{} {}
  FileRequest(const FileRequest&) = delete;
  ~FileRequest() { uv_fs_req_cleanup(this); }

  template <class Function, class... Arguments>
  int call(Function function, Arguments... arguments) {
    return function(nullptr, this, arguments..., nullptr);
  }
};

/// A path as libuv takes it: in UTF-8.
inline std::string system_name(const Path& path) { return path.string(); }

/// Why a call failed with this status.
inline std::string system_reason(int status) {
  const std::string_view reason = uv_strerror(status);
  return to_upper(reason.substr(0, 1)).append(reason.substr(1));
}

/// An open file, or else the status that says why it is not open.
class Descriptor {
 public:
  static constexpr int kNewFileMode = 0666;  // Less the user's umask.

  /// "-" is standard input or output, which stays open.
  Descriptor(const Path& path, int flags)
      : is_borrowed_(is_standard_stream(path)),
        number_(!is_borrowed_
                    ? FileRequest().call(uv_fs_open, system_name(path).c_str(), flags, kNewFileMode)
                : flags == UV_FS_O_RDONLY ? 0
                                          : 1) {}
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }

  /// Returns a negative status if closing reveals a late write error.
  int close() {
    return number_ < 0 || is_borrowed_
               ? 0
               : FileRequest().call(uv_fs_close, std::exchange(number_, UV_EBADF));
  }

 private:
  bool is_borrowed_;
  int number_;
};

/// The most that one read or write is asked for. Windows counts in 32 bits.
inline constexpr std::size_t kLongestTransfer = std::size_t{1} << 30;

}  // namespace palkiln
