#include "palkiln/sources/search.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/file_names.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

struct SplitGlob {
  Path root;
  std::vector<std::string> parts;  // Empty for a plain path.
};

SplitGlob split_glob(const Path& argument) {
  if (file_status(argument)) return {argument, {}};
  SplitGlob pattern;
  for (const Path& part : argument) {
    const bool is_wild = part.generic_string().find_first_of("*?[") != std::string::npos &&
                         !file_status(pattern.root / part);
    if (!is_wild && pattern.parts.empty()) {
      pattern.root /= part;
    } else if (!part.empty()) {
      pattern.parts.push_back(part.generic_string());
    }
  }
  return pattern;
}

bool ends_with_parts(std::span<const std::string> names, std::span<const std::string> parts) {
  if (parts.empty()) return true;
  const auto others = parts.first(parts.size() - 1);
  if (parts.back() == "**" && ends_with_parts(names, others)) return true;
  if (names.empty()) return false;
  const auto earlier = names.first(names.size() - 1);
  if (parts.back() == "**") return ends_with_parts(earlier, parts);
  return (parts.back() == names.back() || matches_wildcard(parts.back(), names.back())) &&
         ends_with_parts(earlier, others);
}

struct FolderSearch {
  // Finds what lies below `folder` and fits `parts`: everything, if `parts` is empty.
  void enter(const std::string& folder, std::span<const std::string> parts) {
    const Path path = found.root.empty() && folder.empty() ? "." : found.root / folder;
    const auto status = file_status(path);
    if (!status || !status->is_folder || std::ranges::count(above, status->identity) != 0) return;
    if (!folder.empty() && is_hidden(path.parent_path(), true)) return;
    above.push_back(status->identity);
    for (const FolderEntry& entry :
         in_context(path.generic_string(), [&] { return list_folder(path); }))
      visit(entry, folder + entry.name, parts);
    above.pop_back();
  }

  void visit(const FolderEntry& entry, const std::string& relative,
             std::span<const std::string> parts) {
    const bool has_dot = entry.name.starts_with('.');
    if (parts.empty()) {
      if (!has_dot) return take(entry, relative, parts);
      found.others += entry.is_folder ? 0 : 1;
    } else if (parts[0] == "**") {
      visit(entry, relative, parts.subspan(1));
      if (entry.is_folder && !has_dot && parts.size() > 1) enter(relative + '/', parts);
    } else if (entry.name == parts[0] || matches_wildcard(parts[0], entry.name)) {
      take(entry, relative, parts.subspan(1));
    }
  }

  void take(const FolderEntry& entry, const std::string& relative,
            std::span<const std::string> rest) {
    if (entry.is_folder) return enter(relative + '/', rest);
    if (!rest.empty() || is_hidden(found.root / relative, false)) return;
    if (!entry.is_special) return found.files.push_back(relative);
    ++found.others;
  }

  const std::function<bool(const Path&, bool)>& is_hidden;
  Found found;
  std::vector<FileIdentity> above;
};

}  // namespace

bool is_single_file(const Path& argument) {
  return is_standard_stream(argument) ||
         (split_glob(argument).parts.empty() && !is_folder(argument));
}

Path search_root(const Path& argument) {
  const Path root = is_single_file(argument) ? argument.parent_path() : split_glob(argument).root;
  return root.empty() ? "." : root;
}

Found search(const Path& argument, const std::function<bool(const Path&, bool)>& is_hidden) {
  const SplitGlob glob = split_glob(argument);
  if (!glob.root.empty() && !is_folder(glob.root))
    throw Error("{}: there is no folder {}", argument.generic_string(), glob.root.generic_string());
  FolderSearch state{is_hidden, {glob.root}};
  state.enter("", glob.parts);
  std::vector<std::string>& files = state.found.files;
  std::ranges::sort(files, natural_less);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return std::move(state.found);
}

Glob::Glob(std::string_view text) : parts_(parts_of(with_slashes(text))) {}

bool Glob::fits(std::span<const std::string> parts, std::size_t own) const {
  for (std::size_t end = parts.size(); end > 0 && end + own > parts.size(); --end) {
    if (!parts_.empty() && ends_with_parts(parts.first(end), parts_)) return true;
  }
  return false;
}

std::vector<std::string> parts_of(const Path& path) {
  const std::string text = path.lexically_normal().generic_string();
  const std::vector<std::string_view> parts = split(text, "/");
  return {parts.begin(), parts.end()};
}

}  // namespace palkiln
