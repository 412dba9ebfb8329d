#include "palkiln/sources/working_files.h"

#include <algorithm>
#include <set>

#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/unread_formats.h"
#include "palkiln/sources/real_paths.h"

namespace palkiln {
namespace {

const PictureFormat* format_named_by(std::string_view name) {
  const std::string extension = to_lower(name.substr(without_extension(name).size()));
  const auto formats = picture_formats();
  const auto found = std::ranges::find_if(
      formats, [&](const PictureFormat& format) { return has_word(format.extensions, extension); });
  return found == formats.end() ? nullptr : &*found;
}

bool is_working_file(std::string_view name) {
  const PictureFormat* format = name.ends_with(".png") ? nullptr : format_named_by(name);
  return format != nullptr && format->is_working_file;
}

// A file in a format that only palkiln or an engine writes is not an editor's export.
std::set<std::string> stems_of_exports(std::span<const std::string> names) {
  std::set<std::string> stems;
  for (const std::string& name : names) {
    const PictureFormat* format = format_named_by(name);
    const bool is_output = format != nullptr && format->encode != nullptr && !format->is_export;
    if (!is_output && !is_working_file(name)) stems.emplace(without_extension(name));
  }
  return stems;
}

// Adobe's swatches share the extension .ase with Aseprite.
bool holds_swatches(const Path& path) try {
  return has_signature(read_file_part(path, 0, 4), "ASEF");
} catch (const Error&) {
  return false;  // Reading it will say what is wrong.
}

}  // namespace

std::size_t drop_working_files(const Path& root, std::vector<std::string>& found) {
  if (std::ranges::none_of(found, is_working_file)) return 0;
  const std::set<std::string> exports = stems_of_exports(found);
  return std::erase_if(found, [&](const std::string& name) {
    return is_working_file(name) &&
           (exports.contains(std::string(without_extension(name))) || holds_swatches(root / name));
  });
}

Warnings warn_of_unread_files(const Path& root, std::span<const std::string> others,
                              std::span<const std::string> found, const Selection& selection) {
  std::optional<std::set<std::string>> exports;
  Warnings warnings;
  for (const std::string& name : others) {
    if (why_unread(name).empty() || selection.skips({root / name, name})) continue;
    if (!exports) exports = stems_of_exports(found);
    if (!exports->contains(std::string(without_extension(name))))
      warnings.push_back(
          {Warning::Kind::kLeftOut, why_unread(name), (root / name).generic_string()});
  }
  return warnings;
}

std::optional<Path> glow_mask_beside(const Path& picture) {
  for (const Path& extension : {picture.extension(), Path(".png"), Path(".tga")}) {
    const Path mask =
        picture.parent_path() / (picture.stem().string() + "_glow" + extension.generic_string());
    if (to_lower(extension.string()) != ".toml" && file_status(mask)) return mask;
  }
  return std::nullopt;
}

}  // namespace palkiln
