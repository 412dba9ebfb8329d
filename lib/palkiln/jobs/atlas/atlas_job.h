#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/atlas/layout.h"
#include "palkiln/options/picture_options.h"
#include "palkiln/plan/plan.h"

namespace palkiln {

/// Packs pictures into pages, or into the layers of an array.
struct AtlasJob {
  std::vector<Path> inputs;
  Path output;         ///< NAME.json; the pages go beside it.
  std::string format;  ///< "png", "tex" or "ktx2". If empty: PNG, or for an array what can hold it.
  bool rgba = false;
  bool array = false;
  bool column_major = false;
  bool keep_layout = false;
  bool omits_anims = false;
  std::vector<Path> listings;
  std::optional<std::uint64_t> budget;  ///< Of GPU memory, in bytes.
  LayoutOptions layout;                 ///< Its levels come from `convert.bake.mips`.
  PaletteOptions palette;
  ConvertOptions convert;
};

OptionList options_of(AtlasJob& job);
Plan plan(const AtlasJob& job, const PlanContext& context);

}  // namespace palkiln
