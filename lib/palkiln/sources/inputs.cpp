#include "palkiln/sources/inputs.h"

#include <algorithm>
#include <set>

#include "palkiln/base/context.h"
#include "palkiln/base/error.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/unread_formats.h"
#include "palkiln/platform/files.h"
#include "palkiln/sources/picture_file.h"
#include "palkiln/sources/working_files.h"

namespace palkiln {
namespace {

struct Glob {
  Path root;
  std::vector<std::string> parts;  // Empty for a plain path.
};

Glob split_glob(const Path& argument) {
  if (file_status(argument)) return {argument, {}};
  Glob pattern;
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

bool ends_with_parts(std::span<const std::string_view> names,
                     std::span<const std::string_view> parts) {
  if (parts.empty()) return true;
  const auto others = parts.first(parts.size() - 1);
  if (parts.back() == "**" && ends_with_parts(names, others)) return true;
  if (names.empty()) return false;
  const auto earlier = names.first(names.size() - 1);
  if (parts.back() == "**") return ends_with_parts(earlier, parts);
  return (parts.back() == names.back() || matches_wildcard(parts.back(), names.back())) &&
         ends_with_parts(earlier, others);
}

}  // namespace

// The search for one folder or glob.
class InputSet::Search {
 public:
  Search(Path root, const SearchOptions& options)
      : root_(std::move(root)), options_(options), output_(file_status(options.output)) {}

  // Finds what lies below `folder` and matches `parts`: everything, once those are used up.
  void enter(const std::string& folder, std::span<const std::string> parts) {
    const Path path = root_.empty() && folder.empty() ? "." : root_ / folder;
    const auto status = file_status(path);
    if (!status || !status->is_folder || std::ranges::count(above_, status->identity) != 0) return;
    if (!folder.empty() && output_ && output_->identity == status->identity) return;

    above_.push_back(status->identity);
    for (const FolderEntry& entry :
         in_context(path.generic_string(), [&] { return list_folder(path); })) {
      visit(entry, folder + entry.name, parts);
    }
    above_.pop_back();
  }

  std::vector<std::string> found, unread;
  std::size_t skipped = 0;

 private:
  void visit(const FolderEntry& entry, const std::string& relative,
             std::span<const std::string> parts) {
    const bool is_hidden = entry.name.starts_with('.');
    if (parts.empty()) {
      if (!is_hidden) {
        take(entry, relative, parts);
      } else if (!entry.is_folder) {
        ++skipped;
      }
    } else if (parts[0] == "**") {
      visit(entry, relative, parts.subspan(1));
      if (entry.is_folder && !is_hidden && parts.size() > 1) enter(relative + '/', parts);
    } else if (entry.name == parts[0] || matches_wildcard(parts[0], entry.name)) {
      take(entry, relative, parts.subspan(1));
    }
  }

  void take(const FolderEntry& entry, const std::string& relative,
            std::span<const std::string> rest) {
    if (entry.is_folder) return enter(relative + '/', rest);
    const auto& is_made = options_.selection.is_made;
    if (!rest.empty() || (is_made && is_made(root_ / relative))) return;
    if (!entry.is_special &&
        (options_.is_wanted
             ? options_.is_wanted(entry.name)
             : options_.takes_all || has_picture_extension(entry.name, options_.read))) {
      found.push_back(relative);
    } else {
      if (!options_.is_wanted && !why_unread(entry.name).empty()) unread.push_back(relative);
      ++skipped;
    }
  }

  Path root_;
  const SearchOptions& options_;
  std::optional<FileStatus> output_;
  std::vector<FileIdentity> above_;
};

InputSet::InputSet(std::span<const Path> arguments, const SearchOptions& options) {
  for (const Path& argument : arguments) {
    if (options.opens_archives && is_archive_name(argument) && is_single_file(argument)) {
      add_members(argument);
      continue;
    }
    const auto root = static_cast<std::uint32_t>(roots_.size());
    if (is_single_file(argument)) {
      const Path file = argument.has_filename() ? argument : argument.parent_path();
      roots_.push_back(file.parent_path().generic_string());
      entries_.push_back({file.filename().string(), root, true});
      continue;
    }

    const Glob pattern = split_glob(argument);
    Search search(pattern.root, options);
    search.enter("", pattern.parts);
    if (!options.takes_all) search.skipped += drop_working_files(pattern.root, search.found);
    append(warnings_,
           warn_of_unread_files(pattern.root, search.unread, search.found, options.selection.skip));
    if (search.found.empty()) {
      warnings_.push_back(
          {Warning::Kind::kLeftOut,
           fmt::format(
               "no {} {}{}", options.noun,
               pattern.parts.empty() ? "are in this folder"
                                     : "match this, and there is no such file",
               search.skipped == 0 ? "" : "; skipped " + count_of(search.skipped, "other file")),
           argument.generic_string()});
    }
    std::ranges::sort(search.found, natural_less);
    search.found.erase(std::unique(search.found.begin(), search.found.end()), search.found.end());
    roots_.push_back(pattern.root.generic_string());
    entries_.reserve(entries_.size() + search.found.size());
    for (std::string& name : search.found) entries_.push_back({std::move(name), root, false});
    skipped_ += search.skipped;
  }
  if (entries_.empty() && !warnings_.empty()) throw NoPictures("{}", warnings_[0].line());
  if (arguments.size() > 1) drop_repeats();
  if (options.masks == Masks::kLeftOut) drop_masks();
  for (const std::string& glob : options.selection.skip) drop_matches(glob);
  if (entries_.empty() && !arguments.empty() && !options.selection.skip.empty())
    throw NoPictures("--skip leaves no {}", options.noun);
  if (options.masks == Masks::kWarnedOf) warn_of_masks();
  if (options.split) {
    cut(options.split);
  } else if (const Cutting& cutting = options.selection.cutting; cutting.cuts()) {
    cut([&](const Input& input) { return parts_of(input, options.read, cutting); });
  }
}

void InputSet::cut(const std::function<std::vector<Part>(const Input&)>& split) {
  std::vector<std::vector<Part>> parts(size());
  parallel_for(size(), [&](std::size_t i) { parts[i] = split((*this)[i]); });
  const std::vector<Entry> files = std::exchange(entries_, {});
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (Part& part : parts[i])
      entries_.emplace_back(files[i]).part = std::make_shared<Part>(std::move(part));
  }
}

void InputSet::drop_matches(const std::string& glob) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < size(); ++i) {
    if ((*this)[i].matches(glob)) positions.push_back(i);
  }
  skip(positions);
}

bool Input::matches(std::string_view glob) const {
  const std::string whole =
      (member ? path / member->relative : path).lexically_normal().generic_string();
  const std::string pattern = Path(with_slashes(glob)).lexically_normal().generic_string();
  const std::vector<std::string_view> names = split(whole, "/"), parts = split(pattern, "/");
  const auto own = static_cast<std::size_t>(std::distance(relative.begin(), relative.end()));
  for (std::size_t end = names.size(); end > 0 && end + own > names.size(); --end) {
    if (!parts.empty() && ends_with_parts(std::span(names).first(end), parts)) return true;
  }
  return false;
}

std::string Input::name() const {
  std::string text =
      member ? path.generic_string() + ": " + printable(member->name) : path.generic_string();
  if (part && !part->is_first) text += ": " + relative.stem().string();
  return text;
}

void InputSet::add_members(const Path& archive) {
  const auto root = static_cast<std::uint32_t>(roots_.size());
  roots_.push_back(archive.generic_string());
  std::vector<Member> members =
      in_context(archive.generic_string(), [&] { return list_members(archive); });
  if (members.empty())
    warnings_.push_back(
        {Warning::Kind::kLeftOut, "no pictures are in this archive", archive.generic_string()});
  for (Member& member : members)
    entries_.push_back({member.relative, root, false, std::make_shared<Member>(std::move(member))});
}

void InputSet::drop_masks() {
  std::set<Path> masks;
  for (std::size_t i = 0; i < size(); ++i) {
    if (const std::optional<Path> mask = glow_mask_beside((*this)[i].path)) masks.insert(*mask);
  }
  std::erase_if(entries_, [&](const Entry& entry) {
    return masks.contains(Path(roots_[entry.root]) / entry.relative);
  });
}

void InputSet::warn_of_masks() {
  constexpr std::string_view kEnding = "_glow.";
  for (const Entry& entry : entries_) {
    const std::size_t at = entry.relative.rfind(kEnding);
    if (at == std::string::npos || entry.member) continue;
    const Path root = roots_[entry.root];
    if (!file_status(root / std::string(entry.relative).erase(at, kEnding.size() - 1))) continue;
    return warnings_.push_back(
        {Warning::Kind::kAdvice,
         "the palette has no fullbrights, so this glow mask and any others were taken for "
         "pictures; give --fullbright, or --skip \"*_glow.*\"",
         (root / entry.relative).generic_string()});
  }
}

std::optional<Path> glow_mask_beside(const Path& picture) {
  for (const Path& extension : {picture.extension(), Path(".png"), Path(".tga")}) {
    const Path mask =
        picture.parent_path() / (picture.stem().string() + "_glow" + extension.generic_string());
    if (to_lower(extension.string()) != ".toml" && file_status(mask)) return mask;
  }
  return std::nullopt;
}

// `walk/*.png walk/a.png` names one picture twice, for the same place.
void InputSet::drop_repeats() {
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<std::string> folders;
  for (const std::string& root : roots_)
    folders.push_back((normal_path(root.empty() ? "." : root) / "").generic_string());
  std::erase_if(entries_, [&](const Entry& entry) {
    return !seen.emplace(folders[entry.root], entry.relative).second;
  });
}

Input InputSet::operator[](std::size_t i) const {
  const Entry& entry = entries_[i];
  Input input{roots_[entry.root], entry.relative, entry.named, entry.member, entry.part};
  if (!entry.member) input.path /= entry.relative;
  if (entry.part)
    input.relative.replace_filename(input.relative.stem().string() + entry.part->suffix +
                                    input.relative.extension().string());
  return input;
}

std::vector<Path> InputSet::paths() const {
  std::vector<Path> result;
  result.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) result.push_back((*this)[i].path);
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

void InputSet::skip(std::span<const std::size_t> positions) {
  std::size_t i = 0;
  skipped_ += std::erase_if(
      entries_, [&](const Entry&) { return std::ranges::binary_search(positions, i++); });
}

void InputSet::leave_out(const Path& file) {
  const auto unwanted = file_status(file);
  std::erase_if(entries_, [&](const Entry& entry) {
    if (!unwanted || entry.named) return false;
    const auto status = file_status(Path(roots_[entry.root]) / entry.relative);
    return status && status->identity == unwanted->identity;
  });
}

bool is_single_file(const Path& argument) {
  return is_standard_stream(argument) ||
         (split_glob(argument).parts.empty() && !is_folder(argument));
}

Path search_root(const Path& argument) {
  const Path root = is_single_file(argument) ? argument.parent_path() : split_glob(argument).root;
  return root.empty() ? "." : root;
}

}  // namespace palkiln
