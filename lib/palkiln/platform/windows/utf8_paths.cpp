// GCC 12's std::filesystem::path writes its text as UTF-8, but reads it as Latin-1.
// lib/CMakeLists.txt has the linker send that reading here. Later versions of GCC use UTF-8 both
// ways.

#include <algorithm>
#include <locale>

#include "palkiln/platform/windows/wide_text.h"

#if _GLIBCXX_RELEASE == 12
// std::codecvt<wchar_t, char, std::mbstate_t>::do_in
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  const std::wstring wide = palkiln::widen({from, from_end});
  if (std::ssize(wide) > to_end - to) return std::codecvt_base::error;
  from_next = from_end;
  to_next = std::ranges::copy(wide, to).out;
  return std::codecvt_base::ok;
}
#endif
