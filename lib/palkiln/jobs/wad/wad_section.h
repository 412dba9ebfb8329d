#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "palkiln/formats/engines/wad.h"
#include "palkiln/jobs/wad/wad_job.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// One kind of lump in a WAD, with the files that become such lumps.
class WadSection {
 public:
  enum class Kind { kLumps, kGraphics, kSprites, kPatches, kFlats, kTextures };

  /// `sources` are files, folders and globs. Reads none of the files.
  WadSection(Kind kind, std::span<const Path> sources, const WadJob& job, const Palette& palette,
             const Selection& selection);

  Kind kind() const { return kind_; }
  const InputSet& inputs() const { return inputs_; }

  /// The inputs, and their glow masks.
  std::vector<Path> files() const;

  /// A lump for each input. The product gets what goes wrong, and the result is then of no use.
  std::vector<Lump> make_lumps(Product& product) const;

 private:
  std::string lump_name(const Input& input) const;
  void encode(Baked& baked, Lump& lump) const;

  Kind kind_;
  bool is_quake_;
  bool tall_patches_;
  std::shared_ptr<const FileBaker> baker_;
  InputSet inputs_;
};

}  // namespace palkiln
