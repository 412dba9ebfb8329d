#pragma once

#include <memory>
#include <span>

#include "palkiln/base/path.h"

namespace palkiln {

/// The folder of the program or shared library that this code is part of.
Path own_folder();

/// A shared library that is loaded at run time, and stays loaded.
class Module {
 public:
  /// Loads `file` from the first of `folders` that has it, and otherwise from wherever the system
  /// finds it. A relative folder starts from the program or shared library that this code is part
  /// of. Throws Error.
  explicit Module(const Path& file, std::span<const Path> folders = {});

  const Path& path() const { return path_; }

  /// Null if the module has no function of that name.
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  struct Library;

  void* symbol(const char* name) const;

  Path path_;
  std::shared_ptr<Library> library_;
};

}  // namespace palkiln
