#include "palkiln/platform/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include "palkiln/base/error.h"
#include "palkiln/platform/posix/descriptor.h"

namespace palkiln {

FileLock lock_file(const Path& path) {
  std::error_code ignored;  // Opening then fails, and says why.
  std::filesystem::create_directories(path.parent_path(), ignored);
  Descriptor file(::open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
  if (!file) throw Error("cannot make it: {}", system_reason());
  // Some network file systems have no locks. Each output is still written whole there.
  while (::flock(file.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return std::make_shared<Descriptor>(std::move(file));
}

}  // namespace palkiln
