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

/// One kind of lump in a WAD, with the files that become such lumps.
class WadSection {
 public:
  enum class Kind { kLumps, kGraphics, kSprites, kPatches, kFlats, kTextures, kColormaps };

  /// `sources` are files, folders and globs. Reads none of the files.
  WadSection(Kind kind, std::span<const Path> sources, const WadJob& job,
             const LoadedPalette& loaded, const PlanContext& context);

  Kind kind() const { return kind_; }

  /// The inputs, and their glow masks.
  std::vector<Path> files() const;

  /// A lump for each input. The product gets what goes wrong, and the result is then of no use.
  std::vector<Lump> make_lumps(const Game& game, Product& product) const;

 private:
  struct Bakers {
    FileBaker plain;
    bool gives_origin = false;
    // For Quake: by whether the fullbrights are plain colours, and then by whether index 255 is
    // one.
    std::vector<FileBaker> quake;
  };

  bool is_copied() const { return kind_ == Kind::kLumps || kind_ == Kind::kColormaps; }
  void make_doom_lump(const Input& input, const Game& game, Lump& lump, Warnings& warnings) const;
  void make_quake_lump(const Input& input, bool may_glow, Lump& lump, Warnings& warnings) const;

  Kind kind_;
  bool is_quake_;
  bool is_for_ports_;
  std::shared_ptr<const ByRules<Bakers>> bakers_;
  InputSet inputs_;
};

}  // namespace palkiln
