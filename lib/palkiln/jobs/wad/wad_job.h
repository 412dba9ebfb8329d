#pragma once

#include <vector>

#include "palkiln/options/picture_options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// A PWAD or PK3 for Doom's family, or a WAD2 for Quake.
struct WadJob {
  static constexpr bool kReadsWholeFolders = true;

  std::vector<Path> inputs;  ///< Folders.
  Path output;
  Path iwad;
  bool tall_patches = false;
  /// If no palette is named, the mod's own PLAYPAL is used, or else that of `iwad`.
  PaletteOptions palette;
  ConvertOptions convert;
};

OptionList options_of(WadJob& job);
Plan plan(const WadJob& job, const PlanContext& context);

inline bool writes_pk3(const WadJob& job) {
  return has_word(".pk3 .zip", extension_of(job.output));
}

/// True if the limits of the original engines do not matter.
inline bool is_for_ports(const WadJob& job) { return job.tall_patches || writes_pk3(job); }

}  // namespace palkiln
