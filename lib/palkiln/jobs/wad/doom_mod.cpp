#include "palkiln/jobs/wad/doom_mod.h"

#include <algorithm>

#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/wad_pictures.h"

namespace palkiln {

const Lump* DoomMod::find(std::string_view name) const {
  for (const std::vector<Lump>* lumps : {&patches, &graphics, &plain, &flats, &sprites}) {
    if (const auto found = std::ranges::find(*lumps, name, &Lump::name); found != lumps->end())
      return &*found;
  }
  return nullptr;
}

std::vector<Lump> wad_lumps(const DoomMod& mod) {
  std::vector<Lump> all;
  for (const std::vector<Lump>& map : mod.maps) append(all, map);
  const auto is_list = [](const Lump& lump) {
    return lump.source.empty() && has_word("TEXTURE1 TEXTURE2 PNAMES", lump.name);
  };
  // The doubled letters are what Chocolate Doom's -merge and the source ports look for.
  const auto add_marked = [&](const std::string& marker, const std::vector<Lump>& lumps) {
    if (lumps.empty()) return;
    all.push_back({marker + "_START"});
    append(all, lumps);
    all.push_back({marker + "_END"});
  };
  std::ranges::remove_copy_if(mod.plain, std::back_inserter(all), is_list);
  append(all, mod.graphics);
  add_marked("SS", mod.sprites);
  std::ranges::copy_if(mod.plain, std::back_inserter(all), is_list);
  add_marked("PP", mod.patches);
  add_marked("FF", mod.flats);
  add_marked("C", mod.colormaps);
  for (const LumpSection& section : kLumpSections) {
    if (const auto own = mod.port_sections.find(std::string(section.folder));
        own != mod.port_sections.end())
      add_marked(std::string(section.marker), own->second);
  }
  return all;
}

}  // namespace palkiln
