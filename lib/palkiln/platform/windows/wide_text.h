#pragma once

#include <string>
#include <string_view>

#include <windows.h>

namespace palkiln {

/// From UTF-8 to Windows's UTF-16, and back.
inline std::wstring widen(std::string_view text) {
  const auto length = static_cast<int>(text.size());
  std::wstring wide(length, L'\0');
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), length, wide.data(), length));
  return wide;
}

inline std::string narrow(std::wstring_view wide) {
  const auto length = static_cast<int>(wide.size());
  std::string text(3 * wide.size(), '\0');
  text.resize(::WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, text.data(), 3 * length,
                                    nullptr, nullptr));
  return text;
}

}  // namespace palkiln
