#include "palkiln/platform/module.h"

#include <array>

#include "palkiln/platform/descriptor.h"
#include "palkiln/platform/files.h"
#include "palkiln/platform/system.h"
#include "palkiln/values.h"

namespace palkiln {
namespace {

Path locate(const Path& file, std::span<const Path> folders) {
  for (const Path& folder : folders) {
    if (Path path = own_folder() / folder / file; file_status(path)) return path.make_preferred();
  }
  load_from_run_path(file);
  return file;
}

}  // namespace

Path own_folder() {
  std::array<char, 1 << 14> program{};
  std::size_t length = program.size();
  uv_exepath(program.data(), &length);
  const Path library = own_library();
  return (library.empty() ? Path(program.data()) : real_path(library)).parent_path();
}

struct Module::Library : uv_lib_t {};

Module::Module(const Path& file, std::span<const Path> folders)
    : path_(locate(file, folders)), library_(std::make_shared<Library>()) {
  if (uv_dlopen(system_name(path_).c_str(), library_.get()) == 0) return;
  const std::string reason = uv_dlerror(library_.get());
  uv_dlclose(library_.get());
  throw Error("cannot load {}: {}", path_.generic_string(), trimmed(reason));
}

void* Module::symbol(const char* name) const {
  void* address = nullptr;
  return uv_dlsym(library_.get(), name, &address) == 0 ? address : nullptr;
}

}  // namespace palkiln
