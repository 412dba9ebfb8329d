#include "palkiln/sources/inputs.h"

#include <map>
#include <set>

#include "palkiln/base/context.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/parallel.h"
#include "palkiln/formats/engines/wad_pictures.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/sources/picture_file.h"
#include "palkiln/sources/working_files.h"

namespace palkiln {

namespace {

// A README has no extension either. A flat of the usual size may look like text by chance.
bool may_be_lump(const Path& file) try {
  constexpr std::size_t kFlatBytes = 4096;
  if (file.has_extension()) return has_lump_extension(file);
  const Bytes start = read_file_part(file, 0, kFlatBytes + 1);
  const auto is_text = [](std::uint8_t byte) {
    return byte >= ' ' || byte == '\n' || byte == '\r' || byte == '\t';
  };
  const bool is_prose = std::ranges::all_of(start, is_text) &&
                        std::ranges::count(start, ' ') != 0 &&
                        (start.size() < kFlatBytes || std::ranges::count(start, '\n') != 0);
  return start.size() == kFlatBytes || (!start.empty() && !is_prose);
} catch (const Error&) {
  return true;  // Reading it will say what is wrong.
}

}  // namespace

std::vector<std::size_t> Input::fitting(std::span<const Glob> globs) const {
  const std::vector<std::string> parts = parts_of(member ? path / member->relative : path);
  const auto own = static_cast<std::size_t>(std::distance(relative.begin(), relative.end()));
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < globs.size(); ++i) {
    if (globs[i].fits(parts, own)) positions.push_back(i);
  }
  return positions;
}

std::string Input::name() const {
  std::string text =
      member ? path.generic_string() + ": " + printable(member->name) : path.generic_string();
  if (part && !part->is_first) text += ": " + relative.stem().string();
  return text;
}

bool Selection::skips(const Input& input) const {
  return !skip.empty() && !input.fitting(std::vector<Glob>(skip.begin(), skip.end())).empty();
}

InputSet::InputSet(std::span<const Path> arguments, const SearchOptions& options) {
  const Selection& selection = options.selection;
  if (selection.found) *this = *selection.found;
  for (const Path& argument : arguments.first(selection.found ? 0 : arguments.size()))
    add(argument, options);
  if (entries_.empty() && !warnings_.empty()) throw NoPictures("{}", warnings_[0].line());
  if (arguments.size() > 1) drop_repeats();
  if (options.masks != Masks::kTaken) drop_masks(options);
  if (!selection.skip.empty()) {
    skipped_ += std::erase_if(entries_,
                              [&](const Entry& entry) { return selection.skips(input_of(entry)); });
    if (entries_.empty() && !arguments.empty())
      throw NoPictures("{} leaves no {}", Flag("--skip"), options.noun);
  }
  if (options.split) {
    cut(options.split);
  } else if (selection.cutting.cuts()) {
    cut([&](const Input& input) { return parts_of(input, options.read, selection.cutting); });
  }
}

void InputSet::add(const Path& argument, const SearchOptions& options) {
  const auto& may_be_missing = options.selection.may_be_missing;
  const bool is_single = is_single_file(argument);
  const Path start = is_single ? argument : search_root(argument);
  if (may_be_missing && !file_status(start) && may_be_missing(start)) {
    warnings_.push_back({Warning::Kind::kLeftOut,
                         fmt::format("no {} were made for it", options.noun),
                         argument.generic_string()});
  } else if (!is_single) {
    add_found(argument, options);
  } else if (options.opens_archives && is_archive_name(argument)) {
    add_members(argument, options);
  } else {
    const Path file = argument.has_filename() ? argument : argument.parent_path();
    entries_.push_back({file.filename().string(), static_cast<std::uint32_t>(roots_.size()), true});
    roots_.push_back(file.parent_path().generic_string());
  }
}

void InputSet::add_found(const Path& argument, const SearchOptions& options) {
  const Selection& selection = options.selection;
  Found found = search(argument, [&](const Path& path, bool is_a_folder) {
    return (is_a_folder && is_same_file(path, options.output)) ||
           (selection.is_hidden && selection.is_hidden(path));
  });
  std::vector<std::string> taken, unwanted;
  for (std::string& name : found.files) {
    const bool is_wanted = options.is_wanted
                               ? options.is_wanted(name)
                               : has_picture_extension(name, options.read) ||
                                     (options.takes_lumps && may_be_lump(found.root / name));
    (is_wanted ? taken : unwanted).push_back(std::move(name));
  }
  std::size_t others = found.others + unwanted.size();
  if (!options.is_wanted) {
    others += drop_working_files(found.root, taken);
    append(warnings_, warn_of_unread_files(found.root, unwanted, taken, selection));
  }
  if (taken.empty()) {
    warnings_.push_back(
        {Warning::Kind::kLeftOut,
         fmt::format(
             "no {} {}{}", options.noun,
             is_folder(argument) ? "are in this folder" : "match this, and there is no such file",
             others == 0 ? "" : "; skipped " + count_of(others, "other file")),
         argument.generic_string()});
  }
  if (entries_.empty()) entries_.reserve(taken.size());
  for (std::string& name : taken)
    entries_.push_back({std::move(name), static_cast<std::uint32_t>(roots_.size())});
  roots_.push_back(found.root.generic_string());
  skipped_ += others;
}

void InputSet::add_members(const Path& archive, const SearchOptions& options) {
  const auto root = static_cast<std::uint32_t>(roots_.size());
  roots_.push_back(archive.generic_string());
  auto [members, others, is_mod] =
      in_context(archive.generic_string(), [&] { return list_members(archive); });
  if (is_mod && options.takes_mods_apart) {
    append(members, std::move(others));
  } else {
    skipped_ += others.size();
    for (Member& member : members) member.is_copied = false;
  }
  if (members.empty())
    warnings_.push_back(
        {Warning::Kind::kLeftOut, "no pictures are in this archive", archive.generic_string()});
  for (Member& member : members)
    entries_.push_back({member.relative, root, false, std::make_shared<Member>(std::move(member))});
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

void InputSet::drop_masks(const SearchOptions& options) {
  const auto may_be_mask = [](const Entry& entry) {
    return entry.relative.find("_glow.") != std::string::npos;
  };
  if (std::ranges::none_of(entries_, may_be_mask)) return;
  std::set<Path> masks;
  for (std::size_t i = 0; i < size(); ++i) {
    if (const std::optional<Path> mask = glow_mask_beside((*this)[i].path)) masks.insert(*mask);
  }
  std::size_t count = 0;  // Of those that the user has not skipped.
  std::erase_if(entries_, [&](const Entry& entry) {
    const bool is_mask = masks.contains(Path(roots_[entry.root]) / entry.relative);
    count += is_mask && !options.selection.skips(input_of(entry)) ? 1 : 0;
    return is_mask;
  });
  if (options.masks == Masks::kWarnedOf && count > 0)
    warnings_.push_back(
        {Warning::Kind::kLeftOut,
         Message::format("the palette has no fullbrights, so {} like this did nothing; give {}",
                         count_of(count, "glow mask"), Flag("--fullbright")),
         masks.begin()->generic_string()});
}

// `walk/*.png walk/a.png` names one picture twice, for the same output.
void InputSet::drop_repeats() {
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<std::string> folders;
  for (const std::string& root : roots_)
    folders.push_back((normal_path(root.empty() ? "." : root) / "").generic_string());
  std::erase_if(entries_, [&](const Entry& entry) {
    return !seen.emplace(folders[entry.root], entry.relative).second;
  });
}

Input InputSet::input_of(const Entry& entry) const {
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

InputSet InputSet::files_at(std::span<const std::size_t> positions) const {
  InputSet files;
  files.roots_ = roots_;
  for (const std::size_t i : positions) {
    if (!entries_[i].part || entries_[i].part->is_first)
      files.entries_.emplace_back(entries_[i]).part.reset();
  }
  return files;
}

}  // namespace palkiln
