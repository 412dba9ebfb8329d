#include "palkiln/platform/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "palkiln/platform/process.h"

namespace palkiln {

std::optional<int> terminal_width(std::FILE* stream) {
  if (::isatty(::fileno(stream)) == 0 || environment_variable("TERM") == "dumb")
    return std::nullopt;
  winsize size{};
  return ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool wants_color(std::FILE* stream) {
  return terminal_width(stream) && !environment_variable("NO_COLOR");
}

void print_text(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace palkiln
