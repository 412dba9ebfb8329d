#include "palkiln/platform/system.h"

#include <cerrno>
#include <clocale>
#include <cwchar>
#include <cwctype>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif
#ifdef __GLIBC__
#include <link.h>
#include <malloc.h>
#endif

#include "palkiln/platform/files.h"
#include "palkiln/platform/process.h"

namespace palkiln {

Path own_library() {
  static const char kHere = 0;
  Dl_info info{};
#ifdef __GLIBC__
  // For the program itself dladdr reports argv[0], which says nothing once PATH has been searched.
  link_map* object = nullptr;
  ::dladdr1(&kHere, &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  return object != nullptr ? object->l_name : "";
#else
  return ::dladdr(&kHere, &info) != 0 && *info.dli_fname == '/' ? info.dli_fname : "";
#endif
}

void load_from_run_path(const Path& file) { ::dlopen(file.c_str(), RTLD_LAZY); }

void replace_process(char* const* words) { ::execv(words[0], words); }

std::vector<std::string> browser_command() {
#ifdef __APPLE__
  return {"open"};
#else
  return {"xdg-open"};
#endif
}

void lock_descriptor(int descriptor) {
  while (::flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
  }
}

// A rename over an old file makes ext4 flush a new one whose room is not yet set aside, which
// doubles the time of a rerun.
void reserve_room([[maybe_unused]] int descriptor, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
  ::fallocate(descriptor, 0, 0, static_cast<off_t>(size));
#endif
}

std::string fold_case(std::string_view name) {
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; })) return to_lower(name);
  static const locale_t kUnicode = [] {
    const locale_t usual = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return usual != nullptr ? usual : ::newlocale(LC_CTYPE_MASK, "UTF-8", nullptr);  // On macOS.
  }();
  const locale_t before = ::uselocale(kUnicode);
  std::string folded = to_lower(name);
  std::wstring wide(name.size() + 1, L'\0');
  if (std::mbstowcs(wide.data(), folded.c_str(), wide.size()) <= name.size()) {
    for (wchar_t& letter : wide) letter = static_cast<wchar_t>(std::towlower(letter));
    folded.resize(4 * name.size() + 1);
    folded.resize(std::wcstombs(folded.data(), wide.c_str(), folded.size()));
  }
  ::uselocale(before);
  return folded;
}

std::vector<std::string> program_arguments(int argc, char** argv) {
  return {argv + 1, argv + argc};
}

void reuse_freed_memory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 15 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

}  // namespace palkiln
