#include "palkiln/base/file_names.h"

#include <fmt/format.h>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

bool is_escape(std::string_view text) {
  return text.size() >= 3 && text[0] == '%' &&
         text.substr(1, 2).find_first_not_of("0123456789ABCDEF") == std::string_view::npos;
}

bool is_device_name(std::string_view name) {
  const std::string stem = to_upper(name.substr(0, name.find('.')));
  return has_word("CON PRN AUX NUL CONIN$ CONOUT$", stem) ||
         (stem.size() == 4 && has_word("COM LPT", stem.substr(0, 3)) && to_int(stem.substr(3)));
}

}  // namespace

std::string escape_file_name(std::string_view text, std::string_view also) {
  constexpr std::string_view kForbidden = R"(<>:"/\|?*)";
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    const bool is_escaped =
        c < ' ' || c == 0x7f || kForbidden.find(text[i]) != std::string_view::npos ||
        also.find(text[i]) != std::string_view::npos || is_escape(text.substr(i)) ||
        (i == 0 && is_device_name(text)) || (i + 1 == text.size() && (c == '.' || c == ' '));
    name += is_escaped ? fmt::format("%{:02X}", c) : std::string(1, text[i]);
  }
  return name;
}

std::string unescape_file_name(std::string_view name) {
  std::string text;
  for (; !name.empty(); name.remove_prefix(is_escape(name) ? 3 : 1))
    text +=
        is_escape(name) ? static_cast<char>(to_int(name.substr(1, 2), 16).value_or(0)) : name[0];
  return text;
}

}  // namespace palkiln
