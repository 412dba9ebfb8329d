// Makes textures of a mod's wall patches, and writes the lumps that list them: TEXTURE1, TEXTURE2
// and PNAMES.

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "palkiln/base/byte_reader.h"
#include "palkiln/base/checksum.h"
#include "palkiln/base/lists.h"
#include "palkiln/formats/engines/doom_picture.h"
#include "palkiln/formats/engines/doom_textures.h"
#include "palkiln/formats/engines/doom_wall_drawing.h"
#include "palkiln/image/raster_ops.h"
#include "palkiln/image/trim.h"
#include "palkiln/jobs/wad/doom_mod.h"

namespace palkiln {
namespace {

// The engine draws this many rows of a wall, whatever the texture's height.
constexpr int kWallRows = 128;
// The most bytes in a patch, or in the columns of a texture where patches overlap. The engine keeps
// each column's offset in 16 bits.
constexpr std::size_t kMostPatchBytes = 1 << 16;
constexpr std::array<const char*, 2> kListNames = {"TEXTURE1", "TEXTURE2"};

// The names of the first and last texture of each animated wall.
constexpr std::string_view kDoomWallAnimations =
    "BLODGR1 BLODGR4 SLADRIP1 SLADRIP3 BLODRIP1 BLODRIP4 FIREWALA FIREWALL GSTFONT1 GSTFONT3 "
    "FIRELAV3 FIRELAVA FIREMAG1 FIREMAG3 FIREBLU1 FIREBLU2 ROCKRED1 ROCKRED3 BFALL1 BFALL4 SFALL1 "
    "SFALL4 WFALL1 WFALL4 DBRAIN1 DBRAIN4";
constexpr std::string_view kHereticWallAnimations = "LAVAFL1 LAVAFL3 WATRWAL1 WATRWAL3";

class WallSettler {
 public:
  explicit WallSettler(DoomMod& mod) : mod_(mod) {}

  void settle() {
    read_lists();
    const std::vector<Lump> patches = mod_.patches;
    for (std::size_t i = 0; i < patches.size(); ++i)
      in_context(patches[i].source, [&] { add_patch(patches[i], i); });
    for (const Lump& wall : mod_.walls) in_context(wall.source, [&] { add_wall(wall); });
    for (const WallTexture* texture : all_textures()) mod_.texture_names.push_back(texture->name);
    if (!mod_.is_for_ports) {
      const std::set<std::string> hanging = hanging_textures(mod_);
      for (WallTexture* texture : all_textures()) {
        if (defined_in_text_.contains(texture->name))
          flatten_if_misdrawn(*texture, hanging.contains(texture->name));
      }
      for (const WallTexture* texture : all_textures()) check_texture(*texture);
      check_animations();
    }
    write_lists();
  }

 private:
  std::vector<WallTexture*> all_textures() {
    std::vector<WallTexture*> textures;
    for (std::vector<WallTexture>& list : lists_) {
      for (WallTexture& texture : list) textures.push_back(&texture);
    }
    return textures;
  }

  WallTexture* find(const std::string& name) {
    for (std::vector<WallTexture>& list : lists_) {
      if (const auto found = std::ranges::find(list, name, &WallTexture::name); found != list.end())
        return &*found;
    }
    return nullptr;
  }

  // Adds a texture, or replaces the texture of that name where it stands in its list. The place
  // matters, since an animation is a run of neighbours in the list.
  void define(const WallTexture& texture, const std::string& source) {
    WallTexture* old = find(texture.name);
    (old != nullptr ? *old : lists_[0].emplace_back()) = texture;
    sources_[texture.name] = source;
  }

  // A mod's lists take the place of the game's, so they must repeat every texture of the game's
  // that the mod does not define.
  void read_lists() {
    const Game& game = mod_.game;
    if (game.read("PNAMES").empty() || game.read("TEXTURE1").empty())
      throw Error("{} has no PNAMES and TEXTURE1 to extend; is it the game's own WAD?",
                  Flag("--iwad"));
    patch_names_ = game_patch_names_ = decode_patch_names(game.read("PNAMES"));
    for (std::size_t i = 0; i < lists_.size(); ++i) {
      if (const Bytes bytes = game.read(kListNames[i]); !bytes.empty())
        lists_[i] = decode_textures(bytes, patch_names_);
    }
    game_lists_ = lists_;

    if (const Lump* own = mod_.find("PNAMES"); own != nullptr && !is_texture_text(own->bytes))
      patch_names_ = in_context(own->source, [&] { return decode_patch_names(own->bytes); });
    for (std::size_t i = 0; i < lists_.size(); ++i) {
      const Lump* own = mod_.find(kListNames[i]);
      if (own == nullptr) continue;
      const bool is_text = is_texture_text(own->bytes);
      const std::vector<WallTexture> textures = in_context(own->source, [&] {
        return is_text ? decode_texture_text(own->bytes)
                       : decode_textures(own->bytes, patch_names_);
      });
      const std::vector<WallTexture> displaced =
          is_text ? std::vector<WallTexture>() : std::exchange(lists_[i], textures);
      for (const WallTexture& texture : displaced) {
        if (find(texture.name) == nullptr) lists_[i].push_back(texture);
      }
      for (const WallTexture& texture : textures) {
        if (std::ranges::count(game_lists_[0], texture) +
                std::ranges::count(game_lists_[1], texture) !=
            0)
          continue;
        if (is_text) define(texture, own->source);
        if (is_text) defined_in_text_.insert(texture.name);
        sources_[texture.name] = own->source;
      }
    }
  }

  void write_lists() {
    const bool keeps_numbers =
        patch_names_.size() >= game_patch_names_.size() &&
        std::equal(game_patch_names_.begin(), game_patch_names_.end(), patch_names_.begin());
    std::erase_if(mod_.plain,
                  [](const Lump& lump) { return has_word("TEXTURE1 TEXTURE2 PNAMES", lump.name); });
    for (std::size_t i = 0; i < lists_.size(); ++i) {
      if (!lists_[i].empty() && (!keeps_numbers || lists_[i] != game_lists_[i]))
        mod_.plain.push_back({kListNames[i], encode_textures(lists_[i], patch_names_)});
    }
    if (patch_names_ != game_patch_names_)
      mod_.plain.push_back({"PNAMES", encode_patch_names(patch_names_)});
  }

  std::string unused_name(const std::string& after) const {
    for (std::uint32_t salt = crc32(as_bytes(after));; ++salt) {
      std::string name = fmt::format("{:.3}_{:04X}", after, salt & 0xffff);
      if (mod_.game.folder_of(name).empty() && mod_.find(name) == nullptr) return name;
    }
  }

  // Replaces the patch `name` by `pieces` in every texture. The pieces' corners count from the
  // corner of that patch.
  void replace_patch(const std::string& name, const std::vector<PlacedPatch>& pieces) {
    for (WallTexture* texture : all_textures()) {
      for (const PlacedPatch& patch : std::exchange(texture->patches, {})) {
        if (patch.name != name) texture->patches.push_back(patch);
        for (const PlacedPatch& piece : patch.name == name ? pieces : std::vector<PlacedPatch>())
          texture->patches.push_back({piece.name, patch.corner + piece.corner});
      }
    }
  }

  // A new patch that no texture uses becomes a texture of its own name. If the game has a texture
  // that is this patch alone, under the same name, and the mod resizes the patch, that texture is
  // redefined.
  void add_patch(const Lump& lump, std::size_t position) {
    IndexedImage image = patch_pixels(lump.bytes);
    const auto uses_it = [&](const WallTexture* texture) {
      return std::ranges::count(texture->patches, lump.name, &PlacedPatch::name) != 0;
    };
    const bool is_listed = std::ranges::count(patch_names_, lump.name) != 0;
    const Bytes old = mod_.game.read(lump.name);
    const WallTexture* namesake = find(lump.name);
    const bool is_resized = namesake != nullptr && !sources_.contains(lump.name) &&
                            namesake->patches.size() == 1 && uses_it(namesake) &&
                            is_doom_patch(old) && patch_pixels(old).size() != image.size();
    if (is_resized || (!is_listed && std::ranges::none_of(all_textures(), uses_it))) {
      if (namesake != nullptr && namesake->size.width != image.width)
        mod_.warn(lump, fmt::format("it is {} wide, and the texture that it replaces {}, so the "
                                    "game's walls will line up differently",
                                    image.width, namesake->size.width));
      define({lump.name, image.size(), {{lump.name}}}, lump.source);
      const bool is_shared = std::ranges::count_if(all_textures(), uses_it) > 1;
      if (const std::optional<IndexedImage> wall = repeated_to_wall_size(lump, image);
          wall && is_shared) {
        make_of_one_patch(*find(lump.name), *wall);
      } else if (wall) {
        image = *wall;
        find(lump.name)->size = image.size();
        mod_.patches[position].bytes = encode_doom_patch(image);
      }
    }
    if (mod_.is_for_ports) return;

    // The engine would take a flat, or any other lump of this name, for the patch.
    const std::string game_folder = mod_.game.folder_of(lump.name);
    if (!is_listed && ((!game_folder.empty() && game_folder != "patches") ||
                       std::ranges::count(mod_.flats, lump.name, &Lump::name) != 0)) {
      mod_.patches[position].name = unused_name(lump.name);
      replace_patch(lump.name, {{mod_.patches[position].name}});
    }
    if (mod_.patches[position].bytes.size() > kMostPatchBytes) split_patch(position, image);
  }

  // Makes a picture from textures/ a texture of one patch. The patch gets a new name, since other
  // textures may use a patch that has the picture's name.
  void add_wall(const Lump& lump) {
    const IndexedImage image = patch_pixels(lump.bytes);
    define({lump.name}, lump.source);
    make_of_one_patch(*find(lump.name), repeated_to_wall_size(lump, image).value_or(image));
  }

  // Doom leaves out the columns past a power of two, and shows stray bytes below a short solid
  // wall. So this repeats the picture to a size that Doom draws whole. Repeating the patch within
  // the texture instead would garble a wall between two sectors. Returns nothing for a picture that
  // can stay as it is.
  std::optional<IndexedImage> repeated_to_wall_size(const Lump& lump,
                                                    const IndexedImage& image) const {
    const Size size{static_cast<int>(std::bit_ceil(static_cast<unsigned>(image.width))),
                    has_holes(image) ? image.height : std::max(image.height, kWallRows)};
    if (mod_.is_for_ports || size == image.size()) return std::nullopt;
    if (size.width % image.width != 0 || size.height % image.height != 0)
      mod_.warn(lump,
                fmt::format("it is {}x{}, and was repeated to the {}x{} that Doom draws, so a "
                            "larger wall shows a seam",
                            image.width, image.height, size.width, size.height));
    const auto repeated = [&](const Raster<std::uint8_t>& own) {
      return generate(size, [&](int x, int y) { return own.at(x % own.width, y % own.height); });
    };
    IndexedImage wall(repeated(image));
    if (!image.holes.empty()) wall.holes = repeated(image.holes);
    wall.origin = image.origin;
    return wall;
  }

  void make_of_one_patch(WallTexture& texture, const IndexedImage& image) {
    const std::string name = unused_name(texture.name);
    mod_.patches.push_back(
        {.name = name,
         .bytes = encode_doom_patch(image, false,
                                    is_raven(mod_.game.engine()) && name.starts_with("SKY")),
         .source = sources_.at(texture.name)});
    texture.size = image.size();
    texture.patches = {{name}};
    if (mod_.patches.back().bytes.size() > kMostPatchBytes)
      split_patch(mod_.patches.size() - 1, image);
  }

  Bytes bytes_of(const PlacedPatch& patch) const {
    const Lump* own = mod_.find(patch.name);
    return own != nullptr ? own->bytes : mod_.game.read(patch.name);
  }

  void flatten_if_misdrawn(WallTexture& texture, bool is_hanging) {
    std::vector<IndexedImage> patches;
    for (const PlacedPatch& patch : texture.patches) {
      const Bytes bytes = bytes_of(patch);
      if (!is_doom_patch(bytes)) return;  // `check_texture` reports the missing patch.
      patches.push_back(patch_pixels(bytes));
    }
    const std::optional<IndexedImage> meant = meant_if_misdrawn(texture, patches, is_hanging);
    if (!meant) return;
    const auto is_solid = [](const IndexedImage& image) { return !has_holes(image); };
    if (!is_hanging && !is_solid(*meant) && std::ranges::all_of(patches, is_solid))
      mod_.warn({.source = sources_.at(texture.name)},
                fmt::format("the patches of {} leave some of it bare, which shows stray bytes "
                            "unless it hangs between two sectors",
                            excerpt(texture.name)));
    make_of_one_patch(texture, *meant);
  }

  void split_patch(std::size_t position, const IndexedImage& image) {
    // A piece this wide stays within kMostPatchBytes, even with a hole at every other pixel.
    constexpr int kPieceWidth = 64;
    const Lump whole = mod_.patches[position];
    std::vector<PlacedPatch> pieces;
    for (int x = 0; x < image.width; x += kPieceWidth) {
      IndexedImage part =
          reframe(image, {x, 0, std::min(kPieceWidth, image.width - x), image.height});
      part.origin.reset();
      const Lump piece{
          .name = x == 0 ? whole.name : unused_name(whole.name),
          .bytes = encode_doom_patch(part, false,
                                     is_raven(mod_.game.engine()) && whole.name.starts_with("SKY")),
          .source = whole.source};
      (x == 0 ? mod_.patches[position] : mod_.patches.emplace_back()) = piece;
      pieces.push_back({piece.name, {x, 0}});
    }
    replace_patch(whole.name, pieces);
  }

  // Makes the checks that the engine makes on a texture's columns when it starts. Textures that the
  // mod does not touch are passed over.
  void check_texture(const WallTexture& texture) const {
    Lump blamed{.source = sources_.contains(texture.name) ? sources_.at(texture.name) : ""};
    for (const PlacedPatch& patch : texture.patches) {
      if (const Lump* own = mod_.find(patch.name); own != nullptr && blamed.source.empty())
        blamed.source = own->source;
    }
    if (blamed.source.empty()) return;
    const auto refuse = [&](const std::string& why) {
      mod_.refuse(blamed, fmt::format("the texture {}, of {}x{}, {}", excerpt(texture.name),
                                      texture.size.width, texture.size.height, why));
    };

    std::vector<int> layers(std::max(texture.size.width, 1)), rows(layers.size());
    for (const PlacedPatch& patch : texture.patches) {
      const Bytes bytes = bytes_of(patch);
      if (!is_doom_patch(bytes))
        return refuse(fmt::format("needs the patch {}; add it to patches/", excerpt(patch.name)));
      ByteReader header(bytes);
      const Size size{header.u16le("width"), header.u16le("height")};
      for (int x = std::max(patch.corner.x, 0);
           x < std::min(patch.corner.x + size.width, texture.size.width); ++x) {
        ++layers[x];
        rows[x] += size.height;
      }
    }
    if (const auto bare = std::ranges::find(layers, 0); bare != layers.end())
      return refuse(
          fmt::format("would have no patch in column {}; make the patch as wide as the game's, or "
                      "define the texture in TEXTURE1.txt",
                      bare - layers.begin()));
    if (static_cast<std::size_t>(std::ssize(layers) - std::ranges::count(layers, 1)) *
            texture.size.height >
        kMostPatchBytes)
      return refuse("would have more than 64 KiB in the columns where patches overlap");
    if (std::ranges::min(rows) < std::min(texture.size.height, kWallRows))
      mod_.warn(blamed,
                fmt::format("the texture {} is taller than its patches, and will show stray bytes",
                            excerpt(texture.name)));
  }

  void check_animations() const {
    const Engine engine = mod_.game.engine();
    const std::vector<std::string_view> ends =
        split(engine == Engine::kDoom      ? kDoomWallAnimations
              : engine == Engine::kHeretic ? kHereticWallAnimations
                                           : "",
              " ");
    const std::vector<std::string>& names = mod_.texture_names;
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      const auto first = std::ranges::find(names, ends[i]),
                 last = std::ranges::find(names, ends[i + 1]);
      if (first == names.end() || (last != names.end() && last > first) || sources_.empty())
        continue;
      mod_.refuse(
          {.source =
               (sources_.contains(*first) ? *sources_.find(*first) : *sources_.begin()).second},
          fmt::format("the texture {} begins an animation, which needs {} after it; add the other "
                      "frames, or rename it",
                      ends[i], ends[i + 1]));
    }
  }

  DoomMod& mod_;
  std::vector<std::string> patch_names_, game_patch_names_;
  std::array<std::vector<WallTexture>, 2> lists_, game_lists_;
  std::set<std::string>
      defined_in_text_;  // The names of the textures that the mod defines in a text file.
  std::map<std::string, std::string>
      sources_;  // The file behind each texture that the mod defines.
};

}  // namespace

void settle_textures(DoomMod& mod) {
  const auto is_list = [](const Lump& lump) {
    return has_word("TEXTURE1 TEXTURE2 PNAMES", lump.name);
  };
  const bool has_lists = std::ranges::any_of(mod.plain, is_list);
  if (mod.game.is_known()) {
    if (has_lists || !mod.patches.empty() || !mod.walls.empty() || !mod.maps.empty())
      WallSettler(mod).settle();
    return;
  }
  for (const Lump& lump : mod.plain) {
    if (is_list(lump) && is_texture_text(lump.bytes))
      mod.refuse(lump, Message::format("textures in text are added to the game's own; give {}",
                                       Flag("--iwad")));
  }
  for (const Lump& lump : mod.walls)
    mod.refuse(lump,
               Message::format(
                   "a wall is added to the game's own textures; give {}, or {} for source ports",
                   Flag("--iwad"), Flag("--tall-patches")));
  for (const Lump& lump : mod.patches) {
    if (lump.bytes.size() > kMostPatchBytes && !mod.is_for_ports)
      mod.refuse(lump, Message::format("as a patch it has more than Doom's limit of 64 KiB; give "
                                       "{}, so that it can be split",
                                       Flag("--iwad")));
  }
  if (!has_lists && !mod.patches.empty())
    mod.warn(
        {}, Message::format(
                "without {}, wall patches only replace the game's; new ones do not become textures",
                Flag("--iwad")));
}

}  // namespace palkiln
