#include "palkiln/platform/module.h"

#include <dlfcn.h>

#ifdef __GLIBC__
#include <link.h>
#endif

#include "palkiln/base/error.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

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

Path locate(const Path& file, std::span<const Path> folders) {
  for (const Path& folder : folders) {
    if (Path path = own_folder() / folder / file; file_status(path)) return path;
  }
  return file;
}

}  // namespace

Module::Module(const Path& file, std::span<const Path> folders)
    : path_(locate(file, folders)), handle_(::dlopen(path_.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw Error("cannot load {}: {}", path_.string(), ::dlerror());
}

void* Module::symbol(const char* name) const { return ::dlsym(handle_, name); }

}  // namespace palkiln
