#include "project_zip.h"

#include <algorithm>

#include "palkiln/base/context.h"
#include "palkiln/base/text.h"
#include "palkiln/formats/zip.h"
#include "palkiln/platform/files.h"

namespace palkiln {
namespace {

// The files and their zip must fit into the worker's memory together.
void check_total(std::uint64_t bytes) {
  constexpr std::uint64_t kMostMegabytes = 500;
  if (bytes > kMostMegabytes << 20)
    throw Error("its files have more than the {} MB that a browser can hold", kMostMegabytes);
}

void gather(const Path& root, const Path& below, std::vector<ZipFile>& files,
            std::uint64_t& total) {
  std::vector<FolderEntry> entries = list_folder(root / below);
  std::ranges::sort(entries, {}, &FolderEntry::name);
  if (entries.empty() && !below.empty()) files.push_back({below.generic_string() + '/', {}});
  for (const FolderEntry& entry : entries) {
    const Path path = below / entry.name;
    if (entry.is_folder) {
      gather(root, path, files, total);
    } else {
      check_total(total += file_status(root / path).value_or(FileStatus{}).size);
      files.push_back({path.generic_string(),
                       in_context(path.generic_string(), [&] { return read_file(root / path); })});
    }
  }
}

// What git and the Finder add to a folder.
bool is_clutter(const Path& name) {
  return std::ranges::any_of(
      name, [](const Path& part) { return has_word(".git __MACOSX", part.string()); });
}

}  // namespace

Bytes pack_folder(const Path& folder) {
  std::vector<ZipFile> files;
  std::uint64_t total = 0;
  gather(folder, {}, files, total);
  return encode_zip(files);
}

void unpack_into(const Path& folder, ByteView zip) {
  std::vector<ZipEntry> entries = list_zip(zip, ZipFolders::kListed);
  std::erase_if(entries, [](const ZipEntry& entry) { return is_clutter(entry.name); });
  std::uint64_t total = 0;
  for (const ZipEntry& entry : entries) {
    check_total(entry.size);
    check_total(total += entry.size);
  }
  for (const ZipEntry& entry : entries) {
    const Path name = Path(entry.name).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..")
      throw Error("it has the name \"{}\", which leads out of its folder", excerpt(entry.name));
    if (entry.name.ends_with('/')) {
      make_folder(folder / name);
    } else {
      const Bytes bytes = read_zip_entry(zip, entry, total);
      in_context(excerpt(entry.name), [&] { write_file_atomically(folder / name, bytes); });
    }
  }
}

}  // namespace palkiln
