#include "palkiln/platform/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include "palkiln/base/error.h"

namespace palkiln {
namespace {

int open_or_make(const Path& path) {
  std::error_code ignored;  // Opening then fails, and says why.
  std::filesystem::create_directories(path.parent_path(), ignored);
  return ::open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
}

}  // namespace

FileLock::FileLock(const Path& path) : file_(open_or_make(path)) {
  if (!file_) throw Error("cannot make it: {}", system_reason());
  // Some network file systems have no locks. Each output is still written whole there.
  while (::flock(file_.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
}

}  // namespace palkiln
