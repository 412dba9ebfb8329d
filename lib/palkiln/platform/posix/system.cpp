#include "palkiln/platform/system.h"

#include <cstdlib>

#include <dlfcn.h>
#include <fnmatch.h>
#include <sys/ioctl.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <link.h>
#include <malloc.h>
#endif

#include "palkiln/base/error.h"

namespace palkiln {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

void set_environment_default(const char* name, const char* value) { ::setenv(name, value, 0); }

std::optional<int> terminal_width(std::FILE* stream) {
  if (::isatty(::fileno(stream)) == 0 || environment_variable("TERM") == "dumb")
    return std::nullopt;
  winsize size{};
  return ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool wants_color(std::FILE* stream) {
  return terminal_width(stream) && !environment_variable("NO_COLOR");
}

Path own_folder() {
  static const char kHere = 0;
  Dl_info info{};
#ifdef __GLIBC__
  // For the program itself glibc reports argv[0], which says nothing once PATH has been searched.
  link_map* object = nullptr;
  ::dladdr1(&kHere, &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  const char* file =
      object != nullptr && *object->l_name != '\0' ? object->l_name : "/proc/self/exe";
#else
  const char* file = ::dladdr(&kHere, &info) != 0 ? info.dli_fname : "";
#endif
  std::error_code error;
  return std::filesystem::canonical(file, error).parent_path();
}

void* load_symbol(const Path& library, const char* name) {
  void* handle = ::dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* symbol = handle != nullptr ? ::dlsym(handle, name) : nullptr;
  if (symbol == nullptr) throw Error("cannot load {}: {}", library.string(), ::dlerror());
  return symbol;
}

bool matches_wildcard(const std::string& pattern, const std::string& name) {
  return ::fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD | FNM_NOESCAPE) == 0;
}

void reuse_freed_memory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 15 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

}  // namespace palkiln
