#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "palkiln/formats/engines/wad.h"
#include "palkiln/jobs/wad/game.h"
#include "palkiln/jobs/wad/wad_job.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// A search that takes every file as it is, picture or not.
inline SearchOptions every_file(const Selection& selection) {
  return {.selection = selection.uncut(), .opens_archives = false, .is_wanted = [](const Path&) {
            return true;
          }};
}

/// One kind of lump in a WAD, with the files that become such lumps.
class WadSection {
 public:
  enum class Kind {
    kLumps,
    kGraphics,
    kSprites,
    kPatches,
    kFlats,
    kTextures,  ///< Quake's textures, and Doom textures that are one picture each.
    kColormaps,
    kHires,
    kAcs,
    kVoices,
    kVoxels,
    kByPath,  ///< Files of a PK3 that scripts name by their paths.
  };

  /// `sources` are files, folders and globs. Reads none of the files. `finale_palette` is the mod's
  /// own E2PAL, if it has one.
  WadSection(Kind kind, std::span<const Path> sources, const WadJob& job,
             const LoadedPalette& loaded, const PlanContext& context, Path finale_palette);

  Kind kind() const { return kind_; }

  /// The inputs, and their glow masks.
  std::vector<Path> files() const;

  /// How many files in its folders are not pictures.
  std::size_t skipped() const { return skipped_; }

  /// A lump for each input. Warnings and errors go to `product`. After an error the result is of no
  /// use.
  std::vector<Lump> make_lumps(const Game& game, Product& product) const;

 private:
  struct Bakers {
    FileBaker plain;
    bool gives_origin = false;
    // Four bakers for Quake. To find one, add 2 if the fullbrights are ordinary colours, and 1 if
    // index 255 is an ordinary colour.
    std::vector<FileBaker> quake;
  };

  bool is_copied() const;
  std::string name_for(const Input& input) const;
  void follow_palette(Input input, const Game& game, Lump& lump, Warnings& warnings) const;
  FileBaker finale_baker(const Game& game, ConvertOptions options) const;
  void make_doom_lump(Input input, const Game& game, Lump& lump, Warnings& warnings) const;
  void make_quake_lump(const Input& input, bool may_glow, Lump& lump, Warnings& warnings) const;

  Kind kind_;
  bool is_quake_;
  bool is_for_ports_;
  bool is_zipped_;
  Path finale_palette_;
  std::size_t skipped_ = 0;
  std::optional<FileBaker> follower_;  // For lumps that are copied: it only follows palette edits.
  std::shared_ptr<const ByRules<Bakers>> bakers_;
  InputSet inputs_;
};

}  // namespace palkiln
