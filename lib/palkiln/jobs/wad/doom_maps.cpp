// A mod's maps. The engine finds a map's lumps by their positions after its marker, not by their
// names.

#include <algorithm>
#include <map>
#include <set>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/file_names.h"
#include "palkiln/formats/engines/wad_data.h"
#include "palkiln/jobs/wad/doom_mod.h"

namespace palkiln {
namespace {

constexpr std::string_view kNeededLumps =
    "THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP";

bool is_map_name(std::string_view name) {
  return matches_wildcard("MAP[0-9][0-9]", name) || matches_wildcard("E[0-9]M[0-9]", name);
}
bool is_map_part(const Lump& lump) { return has_word(kMapOrder, lump.name); }

// Takes the maps out of a WAD. If the WAD holds one map and is named like a map, the map gets the
// file's name, as in source ports.
void take_map_file(DoomMod& mod, const Lump& file) {
  const WadReader wad(file.bytes);
  const std::size_t first = mod.maps.size();
  const auto& entries = wad.entries();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Lump lump{.name = entries[i].name, .bytes = wad.read(entries[i]), .source = file.source};
    if (!is_map_part(lump) && i + 1 < entries.size() &&
        has_word("THINGS TEXTMAP", entries[i + 1].name)) {
      mod.maps.push_back({lump});
    } else if (is_map_part(lump) && mod.maps.size() > first) {
      mod.maps.back().push_back(lump);
    } else {
      mod.product.warnings.push_back(
          {Warning::Kind::kLeftOut,
           fmt::format("its lump {} is no part of a map, and was left out", excerpt(lump.name)),
           file.source});
    }
  }
  if (mod.maps.size() == first + 1 && is_map_name(file.name)) mod.maps.back()[0].name = file.name;
}

// The lumps in one folder are one map. A marker lump among them names the map, or else the folder
// does.
void take_loose_map(DoomMod& mod, const Path& folder, std::vector<Lump> lumps) {
  const auto position = [](const Lump& lump) {
    const std::vector<std::string_view> order = split(kMapOrder, " ");
    return is_map_part(lump) ? std::ranges::find(order, lump.name) - order.begin() : -1;
  };
  std::ranges::stable_sort(lumps, {}, position);
  const std::string name = to_upper(folder.filename().string());
  if (is_map_part(lumps[0]) && is_map_name(name))
    lumps.insert(lumps.begin(), {.name = name, .source = folder.generic_string()});
  if (std::ranges::count_if(lumps, is_map_part) + 1 != std::ssize(lumps))
    return mod.refuse(lumps[0],
                      "it is part of a map, and each map needs a folder of its own, with its name; "
                      "or put the map's WAD into maps/");
  mod.maps.push_back(std::move(lumps));
}

// The 8-byte names that stand at `offsets` in each record of a map's `lump`.
std::set<std::string> names_in(const std::vector<Lump>& map, std::string_view lump,
                               std::size_t record_bytes,
                               std::initializer_list<std::size_t> offsets) {
  std::set<std::string> names;
  const auto found = std::ranges::find(map, lump, &Lump::name);
  for (std::size_t at = 0; found != map.end() && at + record_bytes <= found->bytes.size();
       at += record_bytes) {
    for (const std::size_t offset : offsets)
      names.insert(
          to_upper(ByteReader(ByteView(found->bytes).subspan(at + offset)).padded_name(8, "name")));
  }
  return names;
}

}  // namespace

void gather_maps(DoomMod& mod) {
  std::map<Path, std::vector<Lump>> loose;
  std::erase_if(mod.plain, [&](const Lump& lump) {
    if (is_wad(lump.bytes) && (extension_of(lump.source) == ".wad" || is_map_name(lump.name)))
      return in_context(lump.source, [&] { take_map_file(mod, lump); }), true;
    if (!is_map_part(lump) && !is_map_name(lump.name)) return false;
    loose[Path(lump.source).parent_path()].push_back(lump);
    return true;
  });
  for (auto& [folder, lumps] : loose) take_loose_map(mod, folder, std::move(lumps));
}

// A line's record ends with the numbers of its two sides, and a side's middle texture is at
// byte 20.
std::set<std::string> hanging_textures(const DoomMod& mod) {
  constexpr std::size_t kSideBytes = 30, kNoSide = 0xffff;
  const std::size_t line_bytes = mod.game.engine() == Engine::kHexen ? 16 : 14;
  std::set<std::string> names;
  for (const std::vector<Lump>& map : mod.maps) {
    const auto lines = std::ranges::find(map, "LINEDEFS", &Lump::name),
               sides = std::ranges::find(map, "SIDEDEFS", &Lump::name);
    if (lines == map.end() || sides == map.end()) continue;
    for (std::size_t end = line_bytes; end <= lines->bytes.size(); end += line_bytes) {
      ByteReader in(ByteView(lines->bytes).subspan(end - 4));
      const std::array<std::size_t, 2> own{in.u16le("side"), in.u16le("side")};
      for (const std::size_t side : own) {
        if (own[1] == kNoSide || (side + 1) * kSideBytes > sides->bytes.size()) continue;
        ByteReader middle(ByteView(sides->bytes).subspan(side * kSideBytes + 20));
        names.insert(to_upper(middle.padded_name(8, "name")));
      }
    }
  }
  return names;
}

void check_maps(const DoomMod& mod) {
  std::set<std::string> seen;
  for (const std::vector<Lump>& map : mod.maps) {
    const auto has = [&](std::string_view name) {
      return std::ranges::count(map, name, &Lump::name) != 0;
    };
    const auto refuse = [&](const Message& why) {
      mod.refuse(map[0], Message::format("the map {} {}", excerpt(map[0].name), why));
    };
    if (!seen.insert(map[0].name).second) refuse("is there twice");
    if (mod.is_for_ports) continue;
    if (has("TEXTMAP") || has("BEHAVIOR") != (mod.game.engine() == Engine::kHexen)) {
      refuse(Message::format(
          "is in the format of another engine; {} or a .pk3 takes it, for source ports",
          Flag("--tall-patches")));
      continue;
    }
    std::vector<std::string> missing;
    for (const std::string_view name : split(kNeededLumps, " ")) {
      if (!has(name)) missing.push_back(fmt::format("the lump {}", name));
    }
    for (const std::string& name : mod.game.is_known() ? names_in(map, "SIDEDEFS", 30, {4, 12, 20})
                                                       : std::set<std::string>()) {
      if (!name.starts_with('-') && std::ranges::count(mod.texture_names, name) == 0)
        missing.push_back("the texture " + excerpt(name));
    }
    for (const std::string& name :
         mod.game.is_known() ? names_in(map, "SECTORS", 26, {4, 12}) : std::set<std::string>()) {
      if (mod.game.folder_of(name) != "flats" &&
          std::ranges::count(mod.flats, name, &Lump::name) == 0)
        missing.push_back("the flat " + excerpt(name));
    }
    if (!missing.empty())
      refuse("needs " + join(missing, ", ") +
             "; add what is missing, or save the map again with its nodes built");
  }
}

}  // namespace palkiln
