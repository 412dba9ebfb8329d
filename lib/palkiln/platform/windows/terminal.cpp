#include "palkiln/platform/terminal.h"

#include <windows.h>

#include "palkiln/platform/process.h"
#include "palkiln/platform/windows/wide_text.h"

namespace palkiln {
namespace {

HANDLE handle_of(std::FILE* stream) {
  return ::GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
}

}  // namespace

// A console follows escape sequences only once it is asked to, and before Windows 10 not at all.
std::optional<int> terminal_width(std::FILE* stream) {
  const HANDLE console = handle_of(stream);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO info{};
  if (::GetConsoleMode(console, &mode) == 0 ||
      ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0 ||
      ::GetConsoleScreenBufferInfo(console, &info) == 0)
    return std::nullopt;
  return info.srWindow.Right - info.srWindow.Left + 1;
}

bool wants_color(std::FILE* stream) {
  return terminal_width(stream) && !environment_variable("NO_COLOR");
}

void print_text(std::FILE* stream, std::string_view text) {
  const HANDLE handle = handle_of(stream);
  DWORD mode = 0, written = 0;
  if (::GetConsoleMode(handle, &mode) == 0) {
    ::WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
    return;
  }
  const std::wstring wide = widen(text);
  ::WriteConsoleW(handle, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
}

}  // namespace palkiln
