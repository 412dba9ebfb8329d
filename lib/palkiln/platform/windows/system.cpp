#include <uv.h>
// shellapi.h needs windows.h, which uv.h includes.
#include <shellapi.h>

#include "palkiln/platform/files.h"
#include "palkiln/platform/process.h"
#include "palkiln/platform/system.h"
#include "palkiln/platform/windows/wide_text.h"

namespace palkiln {

Path own_library() {
  static const wchar_t kHere = 0;
  HMODULE module = nullptr;
  ::GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT, &kHere,
      &module);
  std::wstring name(1 << 15, L'\0');
  name.resize(::GetModuleFileNameW(module, name.data(), static_cast<DWORD>(name.size())));
  return name;
}

void load_from_run_path(const Path& /*file*/) {}

void replace_process(char* const* /*words*/) {}

std::vector<std::string> browser_command() { return {"rundll32", "url.dll,FileProtocolHandler"}; }

void lock_descriptor(int descriptor) {
  OVERLAPPED start{};
  ::LockFileEx(uv_get_osfhandle(descriptor), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &start);
}

void reserve_room(int /*descriptor*/, std::size_t /*size*/) {}

std::string fold_case(std::string_view name) {
  std::wstring wide = widen(name);
  ::CharLowerBuffW(wide.data(), static_cast<DWORD>(wide.size()));
  return narrow(wide);
}

// The arguments that `main` gets are in the system's code page, which lacks most letters.
std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
  ::LocalFree(words);
  return arguments;
}

void reuse_freed_memory() {}

}  // namespace palkiln
