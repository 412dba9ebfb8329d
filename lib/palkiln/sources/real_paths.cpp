#include "palkiln/sources/real_paths.h"

#include "palkiln/platform/files.h"
#include "palkiln/values.h"

namespace palkiln {

const RealPaths::Folder& RealPaths::folder_at(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = folders_.try_emplace(text);
  Folder& folder = known->second;
  if (!is_new) return folder;
  folder.path = (real_path(text + ".") / "").generic_string();
  try {
    // One listing is far quicker than asking about each file of a batch.
    for (FolderEntry& entry :
         is_folder(folder.path) ? list_folder(folder.path) : std::vector<FolderEntry>()) {
      if (entry.is_link) folder.links.insert(std::move(entry.name));
    }
  } catch (const Error&) {
    return folder;  // A folder that cannot be listed may still take files.
  }
  return folder;
}

std::string RealPaths::of(const Path& path) {
  const std::string text = path.generic_string(), above(folder_part(text)),
                    name = text.substr(above.size());
  const Folder& folder = folder_at(above);
  const bool leads_elsewhere =
      name.empty() || name == "." || name == ".." || folder.links.contains(name);
  return leads_elsewhere ? real_path(path.empty() ? "." : path).generic_string()
                         : folder.path + name;
}

}  // namespace palkiln
