// A sprite lump is named NNNNFR or NNNNFRFR: the sprite, a frame from "A", and a rotation from 1 to
// 8, or 0 for all. A second frame and rotation use the picture mirrored.

#include "palkiln/formats/engines/doom_sprites.h"

#include <array>
#include <map>

#include <fmt/format.h>

#include "palkiln/base/text.h"

namespace palkiln {
namespace {

constexpr char kLastFrame = '^';  // Hexen's last frame letter. The other games end sooner.

// For each rotation, the lump that serves it.
using Frame = std::array<std::string, 9>;
using Sprites = std::map<std::string, std::map<char, Frame>>;

bool is_sprite_name(std::string_view name) {
  if (name.size() != 6 && name.size() != 8) return false;
  for (std::size_t at = 4; at < name.size(); at += 2) {
    if (name[at] < 'A' || name[at] > kLastFrame || name[at + 1] < '0' || name[at + 1] > '8')
      return false;
  }
  return true;
}

Sprites gather(std::span<const std::string> names, std::vector<std::string>& faults) {
  Sprites sprites;
  for (const std::string& name : names) {
    if (!is_sprite_name(name)) {
      faults.push_back(name +
                       " is no sprite's name; expected four characters, a frame from A to ] and a "
                       "rotation from 0 to 8, as TROOA1 or TROOA2A8");
      continue;
    }
    for (std::size_t at = 4; at < name.size(); at += 2) {
      std::string& lump = sprites[name.substr(0, 4)][name[at]][name[at + 1] - '0'];
      if (!lump.empty())
        faults.push_back(fmt::format("{} and {} both give rotation {} of frame {}", lump, name,
                                     name[at + 1], name[at]));
      lump = name;
    }
  }
  return sprites;
}

// What is wrong with a frame's rotations, in words; empty if nothing is.
Message fault_of(const Frame& frame, const Frame& inherited) {
  std::vector<std::string> missing;
  bool has_rotations = false;
  for (int rotation = 1; rotation <= 8; ++rotation) {
    has_rotations = has_rotations || !frame[rotation].empty();
    if (frame[rotation].empty() && inherited[rotation].empty())
      missing.push_back(std::to_string(rotation));
  }
  if (!frame[0].empty())
    return has_rotations ? "has rotation 0, which serves every angle, and others too" : "";
  if (missing.empty() || (!has_rotations && !inherited[0].empty())) return "";
  const std::string what = missing.size() == 8
                               ? "is missing, though a later frame is there"
                               : "lacks rotation " + join(missing, ", ") + " of the 8";
  return Message::format("{}; it must be in the folder, or in {}", what, Flag("--iwad"));
}

}  // namespace

std::vector<Message> check_sprite_lumps(std::span<const std::string> names,
                                        std::span<const std::string> inherited, Engine engine) {
  const int most_frames = engine == Engine::kHeretic ? 26 : engine == Engine::kHexen ? 30 : 29;
  std::vector<std::string> clashes, ignored;
  Sprites game = gather(inherited, ignored), own = gather(names, clashes);
  std::vector<Message> faults(clashes.begin(), clashes.end());
  for (auto& [sprite, frames] : own) {
    const char last = frames.rbegin()->first;
    if (last - 'A' >= most_frames)
      faults.push_back(
          fmt::format("sprite {} has frame {}, and this game takes only {} frames, up to {}",
                      sprite, last, most_frames, static_cast<char>('A' + most_frames - 1)));
    for (char letter = 'A'; letter <= last; ++letter) {
      const Message fault = fault_of(frames[letter], game[sprite][letter]);
      if (!fault.empty())
        faults.push_back(Message::format("sprite {} frame {} {}", sprite, letter, fault));
    }
  }
  return faults;
}

std::vector<KeptView> find_split_pairs(std::span<const std::string> names,
                                       std::span<const std::string> inherited) {
  std::vector<std::string> ignored;
  Sprites own = gather(names, ignored);
  std::vector<KeptView> views;
  for (const std::string& lump : inherited) {
    if (lump.size() != 8 || !is_sprite_name(lump)) continue;
    const auto is_replaced = [&](std::size_t at) {
      const Frame& frame = own[lump.substr(0, 4)][lump[at]];
      return !frame[0].empty() || !frame[lump[at + 1] == '0' ? 1 : lump[at + 1] - '0'].empty();
    };
    if (is_replaced(4) != is_replaced(6))
      views.push_back(
          {lump.substr(0, 4) + lump.substr(is_replaced(4) ? 6 : 4, 2), lump, is_replaced(4)});
  }
  return views;
}

std::vector<std::string> list_kept_frames(std::span<const std::string> names,
                                          std::span<const std::string> inherited) {
  std::vector<std::string> sentences, ignored;
  Sprites game = gather(inherited, ignored);
  for (const auto& [sprite, frames] : gather(names, ignored)) {
    std::string letters;
    for (const auto& [letter, frame] : game[sprite]) {
      if (!frames.contains(letter)) letters += letter;
    }
    if (!letters.empty())
      sentences.push_back(fmt::format("sprite {} keeps the game's frames {}", sprite, letters));
  }
  return sentences;
}

}  // namespace palkiln
