#include "palkiln/formats/c_source.h"

#include <fmt/format.h>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

}  // namespace

std::string c_identifier(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (is_letter(c) || (c >= '0' && c <= '9')) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name.empty() ? "asset" : is_letter(name[0]) ? name : "asset_" + name;
}

std::string c_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool is_plain =
        c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';  // ?? begins a trigraph.
    quoted += is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<std::uint8_t>(c));
  }
  return quoted + '"';
}

std::string c_file(std::string_view identifier, std::string_view body) {
  return fmt::format(
      "/* Made by palkiln. */\n#ifndef PALKILN_MADE_{0}\n#define PALKILN_MADE_{0}\n\n{1}\n#endif\n",
      identifier, body);
}

Bytes encode_c_array(ByteView bytes, const Path& path, std::string_view suffix,
                     const CConstants& constants) {
  constexpr std::size_t kPerLine = 24;
  const std::string name = c_identifier(path.stem().string());
  std::string text;
  for (const auto& [key, value] : constants)
    text += fmt::format("#define {}_{} ({})\n", to_upper(name), key, value);
  const std::string array =
      fmt::format("const unsigned char {}_{}[{}]", name, suffix, bytes.size());
  text += extension_of(path) == ".c" ? fmt::format("extern {0};\n{0} = {{", array)
                                     : fmt::format("static {} = {{", array);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    fmt::format_to(std::back_inserter(text), "{}{},", i % kPerLine == 0 ? "\n  " : "", bytes[i]);
  }
  return to_bytes(c_file(fmt::format("{}_{}", name, suffix), text + "\n};\n"));
}

}  // namespace palkiln
