#include "palkiln/formats/c_source.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "palkiln/base/checksum.h"
#include "palkiln/base/text.h"

namespace palkiln {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// A name in another alphabet has no letter that C could keep, so its bytes are spelled in hex.
std::string c_name(std::string_view text) {
  if (std::ranges::any_of(text, is_letter)) return c_identifier(text);
  std::string spelled;
  for (const char c : text)
    spelled +=
        (c & 0x80) == 0 ? std::string(1, c) : fmt::format("{:02x}", static_cast<std::uint8_t>(c));
  return c_identifier(spelled == text ? spelled : "x" + spelled);
}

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

std::vector<std::string> c_names_for(std::span<const Path> files) {
  std::vector<std::string> names(files.size());
  std::map<std::string, int> uses;  // In upper case, as macros have them.
  const auto rename = [&](const auto& name_of_file) {
    const std::map<std::string, int> before = std::exchange(uses, {});
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (before.empty() || before.at(to_upper(names[i])) > 1) names[i] = name_of_file(files[i]);
      ++uses[to_upper(names[i])];
    }
  };
  const auto by_path = [](const Path& file) {
    return c_name(Path(file).replace_extension().generic_string());
  };
  rename([](const Path& file) { return c_name(file.stem().string()); });
  rename(by_path);
  rename([&](const Path& file) {
    return fmt::format("{}_{:08x}", by_path(file), crc32(as_bytes(file.generic_string())));
  });
  return names;
}

std::string c_file(std::string_view identifier, std::string_view body) {
  return fmt::format(
      "/* Made by palkiln. */\n#ifndef PALKILN_MADE_{0}_{2:08x}\n#define "
      "PALKILN_MADE_{0}_{2:08x}\n\n{1}\n#endif\n",
      identifier, body, crc32(as_bytes(body)));
}

Bytes encode_c_array(ByteView bytes, const Path& path, std::string_view suffix,
                     const CConstants& constants, std::string name) {
  constexpr std::size_t kPerLine = 24;
  if (name.empty()) name = c_names_for(std::span(&path, 1))[0];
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
