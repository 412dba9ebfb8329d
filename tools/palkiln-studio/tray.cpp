#include "tray.h"

#include "new_palettes.h"
#include "palkiln/base/lists.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/palettes/palette_file.h"
#include "palkiln/formats/picture_formats.h"
#include "palkiln/formats/toml_text.h"
#include "palkiln/sources/picture_file.h"

namespace palkiln {
namespace {

// `name` as a relative path without the parts that start with a dot, so that it leads neither up
// nor into a hidden folder.
Path harmless_path(std::string_view name) {
  Path path;
  for (const std::string_view part : split(name, "/\\:")) {
    if (!part.starts_with('.')) path /= printable(part);
  }
  return path;
}

std::vector<Input> frames_in(const TriedFile& file) {
  const std::string name = file.name.generic_string();
  const Input whole{"(dropped)", file.name, true,
                    std::make_shared<const Member>(
                        Member{name, name, "", [bytes = file.bytes] { return *bytes; }})};
  std::vector<Part> parts = list_parts(*file.bytes, {}, {.all_frames = true});
  if (parts.size() < 2) {
    load_picture(whole);  // Throws if it is damaged.
    return {whole};
  }
  std::vector<Input> frames(parts.size(), whole);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    frames[i].relative.replace_filename(file.name.stem().string() + parts[i].suffix +
                                        file.name.extension().string());
    frames[i].part = std::make_shared<const Part>(std::move(parts[i]));
  }
  return frames;
}

// Calls `visit(table, folder)` for each folder that a [[convert]] searches, and no table makes.
void for_each_folder(const Draft& draft,
                     const std::function<void(const ProjectTable&, const std::string&)>& visit) {
  for (const ProjectTable& table : project_of(draft).tables) {
    if (table.kind->name != "convert" || !table.feeders.empty() ||
        !uses_draft_palette(table, draft))
      continue;
    for (const Path input : table.job.options.find("input")->get()) {
      if (is_folder(input) ||
          (!file_status(input) && !input.has_extension() && is_single_file(input)))
        visit(table, path_from(draft.file.parent_path(), input).generic_string());
    }
  }
}

void append_tables(Draft& draft, const std::string& tables) {
  TomlText text(draft.project);
  text.append(tables);
  draft.project = text.bytes();
}

std::string convert_table(const std::string& input, const std::string& output) {
  return fmt::format("[[convert]]\ninput = {}\noutput = {}\n", toml_string(input),
                     toml_string(output));
}

// Has the table that searches `folder` take every frame of an animation.
void take_all_frames(Draft& draft, const std::string& folder, const Input& frame,
                     const Path& name) {
  int line = 0;
  const auto takes_them = [](const Settings& settings) {
    return std::ranges::count(settings, "all-frames", &Setting::name) != 0;
  };
  for_each_folder(draft, [&](const ProjectTable& table, const std::string& own) {
    Input whole = frame;
    whole.relative = name;
    const auto does_so = [&](const Rule& rule) {
      return takes_them(rule.settings) && !whole.fitting(rule.globs).empty();
    };
    if (own == folder && !takes_them(table.settings) && std::ranges::none_of(table.rules, does_so))
      line = table.line;
  });
  TomlText text(draft.project);
  for (const TomlValue& table : text.tables("convert")) {
    if (table.line != line) continue;
    text.insert(table, fmt::format("[[convert.rule]]\nmatch = {}\nall-frames = true\n",
                                   toml_string(name.generic_string())));
    break;
  }
  draft.project = text.bytes();
}

}  // namespace

void Tray::put(std::string_view name, Bytes bytes) {
  constexpr std::size_t kMostMegabytes = 256;
  TriedFile file{harmless_path(name), TriedFile::Kind::kPicture,
                 std::make_shared<const Bytes>(std::move(bytes))};
  const std::string shown = printable(name);
  std::size_t held = file.bytes->size();
  for (const auto& [other, its] : files_) held += other != file.name ? its.bytes->size() : 0;
  if (held > kMostMegabytes << 20)
    throw Error("{}: the studio holds at most {} MB of files to try; add or remove some first",
                shown, kMostMegabytes);
  const bool is_named_as_picture = has_picture_extension(file.name);
  try {
    if (extension_of(file.name) == ".blend") {
      file.kind = TriedFile::Kind::kModel;
    } else if (is_named_as_picture) {
      file.pictures = frames_in(file);
    } else {
      decode_palette(*file.bytes);
      file.kind = TriedFile::Kind::kPalette;
    }
  } catch (const Error& error) {
    // Any advice after the cause speaks of flags, which the page lacks.
    const std::string cause = failure_of(error).text;
    throw Error("{}: {}", shown,
                is_named_as_picture ? cause.substr(0, cause.find(';'))
                                    : "it is no picture, palette or .blend file");
  }
  if (!file.name.has_extension()) throw Error("{}: its name has no ending, such as .pal", shown);
  files_[file.name] = file;
}

std::vector<TriedFile> Tray::select(const Json& names) const {
  std::set<std::string> wanted;
  for (const Json& name : names.is_null() ? Json::Array() : names.array())
    wanted.insert(harmless_path(name.text()).generic_string());
  std::vector<TriedFile> chosen;
  for (const auto& [name, file] : files_) {
    if (names.is_null() || wanted.contains(name.generic_string())) chosen.push_back(file);
  }
  return chosen;
}

void Tray::remove(std::span<const TriedFile> files) {
  for (const TriedFile& file : files) files_.erase(file.name);
}

std::vector<Input> Tray::pictures() const {
  std::vector<Input> all;
  for (const auto& [name, file] : files_) append(all, file.pictures);
  return all;
}

Json Tray::describe() const {
  constexpr std::array kKinds = {"picture", "palette", "model"};
  Json::Array rows;
  for (const auto& [name, file] : files_)
    rows.emplace_back(Json::Object{{"name", name.generic_string()},
                                   {"kind", kKinds[static_cast<int>(file.kind)]}});
  return rows;
}

std::vector<std::string> picture_folders(const Draft& draft) {
  std::vector<std::string> folders;
  for_each_folder(draft, [&](const ProjectTable& /*table*/, const std::string& folder) {
    if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  });
  return folders;
}

Addition add_to_project(Draft& draft, std::span<const TriedFile> files, const std::string& folder) {
  std::vector<std::string> folders = picture_folders(draft), notes;
  const std::string chosen = std::ranges::count(folders, folder) != 0 ? folder
                             : folders.empty()                        ? "pictures"
                                                                      : folders[0];
  const Path root = draft.file.parent_path();
  std::vector<OutputFile> written;
  for (const TriedFile& file : files) {
    if (file.kind == TriedFile::Kind::kPalette) {
      notes.push_back(adopt_palette(draft, file.name.filename(), *file.bytes));
    } else if (file.kind == TriedFile::Kind::kModel) {
      const std::string stem = file.name.stem().string(),
                        model = "models/" + file.name.filename().string();
      if (!file_status(root / model))
        append_tables(draft, fmt::format("[[blender]]\ninput = {}\noutput = {}\n\n{}",
                                         toml_string(model), toml_string("frames/" + stem),
                                         convert_table("frames/" + stem, "out/models/" + stem)));
      written.push_back({root / model, *file.bytes});
      notes.push_back(fmt::format("Blender renders {} when you save and build.", model));
    } else {
      if (std::exchange(folders, {chosen}).empty())
        append_tables(draft, convert_table(chosen, "out/pictures"));
      if (file.pictures.size() > 1) take_all_frames(draft, chosen, file.pictures[0], file.name);
      written.push_back({root / chosen / file.name, *file.bytes});
    }
  }
  if (const auto count = std::ranges::count(files, TriedFile::Kind::kPicture, &TriedFile::kind);
      count > 0)
    notes.insert(notes.begin(), fmt::format("Put {} into {}.", count_of(count, "picture"), chosen));
  return {std::move(written), join(notes, " ")};
}

}  // namespace palkiln
