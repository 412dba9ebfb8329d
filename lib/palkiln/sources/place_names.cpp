#include "palkiln/sources/place_names.h"

#include <algorithm>

#include "palkiln/base/error.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

bool has_case(const std::string& name) { return to_lower(name) != to_upper(name); }

// Requires that `name` is in `folder`, and that it has a letter.
bool ignores_case_of(const Path& folder, const std::string& name) {
  const auto own = file_status(folder / name),
             other =
                 file_status(folder / (name == to_lower(name) ? to_upper(name) : to_lower(name)));
  return own && other && own->identity == other->identity;
}

// One listing is far quicker than asking about each file of a batch.
std::vector<FolderEntry> entries_of(const Path& folder) try {
  return is_folder(folder) ? list_folder(folder) : std::vector<FolderEntry>();
} catch (const Error&) {
  return {};
}

}  // namespace

// Whether a folder ignores case is seen from a name that is in it. One that is empty, or not there
// yet, is taken to be like the folder above.
PlaceNames::Folder PlaceNames::examine(const Path& folder) {
  const Path real = real_path(folder);
  Folder result{to_upper(real.root_path().generic_string())};
  Path above = real.root_path();
  const auto learn_from = [&](const std::string& name) {
    const bool is_telling = has_case(name) && file_status(above / name) && !is_link(above / name);
    if (is_telling) result.ignores_case = ignores_case_of(above, name);
    return is_telling;
  };
  const auto learn_from_any = [&](const std::vector<FolderEntry>& entries) {
    return std::ranges::any_of(entries,
                               [&](const FolderEntry& entry) { return learn_from(entry.name); });
  };
  for (const Path& part : real.relative_path()) {
    if (!learn_from(part.string()) && has_case(part.string())) learn_from_any(entries_of(above));
    result.place += result.spell(part.string()) + '/';
    above /= part;
  }
  const std::vector<FolderEntry> entries = entries_of(real);
  learn_from_any(entries);
  for (const FolderEntry& entry : entries) {
    if (entry.is_link) result.links.insert(result.spell(entry.name));
  }
  return result;
}

std::string PlaceNames::Folder::spell(std::string_view name) const {
  return ignores_case ? fold_case(name) : std::string(name);
}

const PlaceNames::Folder& PlaceNames::folder_at(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  const auto found = folders_.find(text);
  return found != folders_.end() ? found->second : folders_[text] = examine(text + ".");
}

std::string PlaceNames::of(const Path& path) {
  const auto name_within = [&](const std::string& text) {
    const std::size_t start = text.rfind('/') + 1;
    const Folder& folder = folder_at(text.substr(0, start));
    const std::string name = folder.spell(std::string_view(text).substr(start));
    return std::pair(folder.place + name,
                     name.empty() || name == "." || name == ".." || folder.links.contains(name));
  };
  const auto [place, leads_elsewhere] = name_within(path.generic_string());
  return leads_elsewhere ? name_within(real_path(path.empty() ? "." : path).generic_string()).first
                         : place;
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
