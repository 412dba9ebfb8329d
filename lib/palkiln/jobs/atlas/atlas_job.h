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
  static constexpr bool kHasNumberedPages = true;

  std::vector<Path> inputs;
  Path output;  ///< NAME.json; the pages go beside it.
  /// "png", "tex" or "ktx2". If empty: PNG, or for an array the first format that has layers.
  std::string format;
  bool rgba = false;
  bool array = false;
  bool column_major = false;
  bool keep_layout = false;
  std::vector<Path> listings;
  std::optional<std::uint64_t> budget;  ///< Of GPU memory, in bytes.
  LayoutOptions layout;                 ///< Its levels come from `convert.mips`.
  PaletteOptions palette;
  ConvertOptions convert;
};

OptionList options_of(AtlasJob& job);
Plan plan(const AtlasJob& job, const PlanContext& context);

/// The picture of its first page, and the files of each further page that is on disk.
std::vector<Path> further_outputs(const AtlasJob& job);

}  // namespace palkiln
