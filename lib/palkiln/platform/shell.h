#pragma once

#include <span>
#include <string>
#include <string_view>

namespace palkiln {

enum class Shell { kPosix, kWindows };

#ifdef _WIN32
inline constexpr Shell kOwnShell = Shell::kWindows;
#else
inline constexpr Shell kOwnShell = Shell::kPosix;
#endif

/// `word` as it must be typed for a shell to pass it on unchanged. The form for Windows suits both
/// cmd and PowerShell, which still expand their variables in it.
std::string shell_word(std::string_view word, Shell shell = kOwnShell);

std::string shell_line(std::span<const std::string> words);

}  // namespace palkiln
