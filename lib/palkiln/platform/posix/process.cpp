#include "palkiln/platform/process.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>

#include "palkiln/base/error.h"
#endif

namespace palkiln {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

Path expand_home(const Path& path) {
  if (path.empty() || *path.begin() != "~") return path;
  const std::optional<std::string> home = environment_variable("HOME");
  if (!home) throw UsageError("{} starts from the home folder, and HOME is not set", path.string());
  return *home + path.native().substr(1);
}

void set_environment_default(const char* name, const char* value) { ::setenv(name, value, 0); }

void reuse_freed_memory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 15 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

}  // namespace palkiln
