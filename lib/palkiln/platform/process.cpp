#include "palkiln/platform/process.h"

#include <uv.h>

#include "palkiln/platform/shell.h"
#include "palkiln/values.h"

namespace palkiln {

std::optional<std::string> environment_variable(const char* name) {
  std::string value(1, '\0');
  std::size_t length = value.size();
  if (uv_os_getenv(name, value.data(), &length) != UV_ENOBUFS) return std::nullopt;
  value.resize(length);
  if (uv_os_getenv(name, value.data(), &length) < 0) return std::nullopt;
  return value.substr(0, length);
}

Path expand_home(const Path& path) {
  if (path.empty() || *path.begin() != "~") return path;
  const char* name = kOwnShell == Shell::kWindows ? "USERPROFILE" : "HOME";
  const std::optional<std::string> home = environment_variable(name);
  if (!home)
    throw UsageError("{} starts from the home folder, and {} is not set", path.generic_string(),
                     name);
  return *home + path.generic_string().substr(1);
}

Path user_cache_folder() {
  for (const char* name : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
    if (const auto folder = environment_variable(name)) return *folder;
  }
  const std::optional<std::string> home = environment_variable("HOME");
  return home ? Path(*home) / ".cache" : Path();
}

void set_environment_default(const char* name, const char* value) {
  if (!environment_variable(name)) uv_os_setenv(name, value);
}

}  // namespace palkiln
