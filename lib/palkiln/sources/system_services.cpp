// Gives the core library what it cannot have by itself: threads, and the OpenImageIO module.

#include "palkiln/base/context.h"
#include "palkiln/formats/oiio/oiio.h"
#include "palkiln/palkiln.h"
#include "palkiln/platform/module.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/threads.h"

namespace palkiln {
namespace {

#ifdef PALKILN_OIIO_MODULE
Module load_module() {
  if (const auto chosen = environment_variable("PALKILN_OIIO_MODULE")) return Module(*chosen);
  // The module's folder as seen from the program, then from a shared library, and last its
  // installed path, for another program that links palkiln. After these the system looks in the run
  // path, which our CMake package sets.
  const std::array<Path, 4> folders = {PALKILN_MODULE_FOLDER_FROM_BIN, "palkiln", "",
                                       PALKILN_MODULE_FOLDER};
  return Module(PALKILN_OIIO_MODULE, folders);
}

OiioReader find_entry_point() {
  const Module module = load_module();
  auto* const its_version = module.find<decltype(palkiln_oiio_version)>("palkiln_oiio_version");
  auto* const read = module.find<decltype(palkiln_oiio_read)>("palkiln_oiio_read");
  if (its_version == nullptr || read == nullptr || its_version() != module_version()) {
    throw Error("{} is of {}, and this palkiln is {}", module.path().generic_string(),
                its_version == nullptr ? "another version" : its_version(), module_version());
  }
  return read;
}

OiioReader entry_point() {
  static const OiioReader kRead = in_context(
      "this format needs our OpenImageIO module; reinstall, or set PALKILN_OIIO_MODULE to its path",
      find_entry_point);
  return kRead;
}
#else
constexpr std::nullptr_t entry_point = nullptr;
#endif

}  // namespace

bool detail::use_system_services() {
  set_thread_count(0);
  set_oiio_finder(entry_point);
  return true;
}

}  // namespace palkiln
