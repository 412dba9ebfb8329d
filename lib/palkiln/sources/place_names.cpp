#include "palkiln/sources/place_names.h"

#include "palkiln/base/error.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

// One listing is far quicker than asking about each file of a batch.
std::unordered_set<std::string> links_in(const Path& folder) try {
  std::unordered_set<std::string> links;
  for (FolderEntry& entry : is_folder(folder) ? list_folder(folder) : std::vector<FolderEntry>()) {
    if (entry.is_link) links.insert(std::move(entry.name));
  }
  return links;
} catch (const Error&) {
  return {};
}

}  // namespace

std::string PlaceNames::of(const Path& path) {
  const std::string& text = path.native();
  const std::size_t start = text.rfind('/') + 1;
  const std::string_view name = std::string_view(text).substr(start);
  if (name.empty() || name == "." || name == "..")
    return real_path(text.empty() ? "." : path).string();

  std::unique_lock lock(mutex_);
  const auto [found, is_new] = folders_.try_emplace(text.substr(0, start));
  Folder& folder = found->second;
  if (is_new) {
    folder.place = (real_path(found->first + ".") / "").string();
    folder.links = links_in(folder.place);
  }
  lock.unlock();
  const std::string place = folder.place + std::string(name);
  return folder.links.contains(std::string(name)) ? real_path(place).string() : place;
}

std::string_view without_extension(std::string_view place) {
  const std::size_t last = place.find_last_of("./");
  return last != std::string_view::npos && place[last] == '.' ? place.substr(0, last) : place;
}

std::string_view without_page_number(std::string_view stem) {
  const std::size_t last = stem.find_last_not_of("0123456789");
  return last != std::string_view::npos && stem[last] == '-' ? stem.substr(0, last) : stem;
}

}  // namespace palkiln
