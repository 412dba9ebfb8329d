#include "palkiln/platform/file_lock.h"

#include "palkiln/base/error.h"
#include "palkiln/platform/descriptor.h"
#include "palkiln/platform/system.h"

namespace palkiln {

FileLock lock_file(const Path& path) {
  std::error_code ignored;  // Opening then fails, and says why.
  std::filesystem::create_directories(path.parent_path(), ignored);
  const auto file = std::make_shared<Descriptor>(path, UV_FS_O_CREAT | UV_FS_O_RDWR);
  if (file->number() < 0) throw Error("cannot make it: {}", system_reason(file->number()));
  lock_descriptor(file->number());
  return file;
}

}  // namespace palkiln
