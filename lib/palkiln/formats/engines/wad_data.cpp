#include "palkiln/formats/engines/wad_data.h"

#include <map>
#include <set>

#include "palkiln/base/text.h"

namespace palkiln {

std::vector<WadData> list_data(const WadReader& wad, std::span<const WadPicture> pictures) {
  std::set<std::pair<std::string, std::string>> taken;
  for (const WadPicture& picture : pictures)
    taken.emplace(wad.is_quake() ? "graphics" : picture.folder, picture.entry.name);
  const std::vector<WadReader::Entry>& entries = wad.entries();
  const std::vector<std::string> folders = folders_of_lumps(wad);
  std::map<std::string, std::vector<WadReader::Entry>> files;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string stem = stem_for_lump(entries[i].name);
    if (i + 1 < entries.size() && has_word("THINGS TEXTMAP", entries[i + 1].name)) {
      std::vector<WadReader::Entry>& map = files["maps/" + stem + ".wad"] = {entries[i]};
      while (i + 1 < entries.size() && has_word(kMapOrder, entries[i + 1].name))
        map.push_back(entries[++i]);
    } else if (entries[i].size != 0 && !taken.contains({folders[i], entries[i].name})) {
      const std::string folder = is_picture_folder(folders[i]) ? "lumps" : folders[i];
      files[fmt::format("{}/{}.lmp", folder, stem)] = {entries[i]};
    }
  }
  std::vector<WadData> data;
  data.reserve(files.size());
  for (auto& [path, own] : files) data.push_back({path, std::move(own)});
  return data;
}

Bytes read_data(const WadReader& wad, const WadData& data) {
  if (data.entries.size() == 1) return wad.read(data.entries[0]);
  std::vector<Lump> lumps;
  for (const WadReader::Entry& entry : data.entries) lumps.push_back({entry.name, wad.read(entry)});
  return encode_pwad(lumps);
}

}  // namespace palkiln
