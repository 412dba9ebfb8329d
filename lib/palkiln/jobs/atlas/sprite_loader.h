#pragma once

#include <optional>
#include <string>
#include <vector>

#include "palkiln/atlas/sheet.h"
#include "palkiln/plan/plan.h"
#include "palkiln/sources/file_baker.h"

namespace palkiln {

/// Bakes pictures as far as an atlas needs them: trimmed, with a note of what was cut, and without
/// mips, which depend on where they go.
class SpriteLoader {
 public:
  /// Only a true-colour atlas can do without a palette.
  SpriteLoader(const std::optional<LoadedPalette>& palette, const ConvertOptions& options,
               bool is_rgba, const ConvertRules& rules);

  const FileBaker& files() const { return files_.without_rules(); }
  const FileBaker& files_for(const Input& input) const { return files_.of(input); }

  /// The sprites, sorted by name. Warnings and errors go to `product`.
  std::vector<Sprite> load(const InputSet& inputs, Product& product) const;
  /// One sprite of an indexed atlas.
  Sprite load_indices(const Input& input, Warnings& warnings) const;

 private:
  Sprite load_true_colors(const Input& input, Warnings& warnings) const;

  bool is_rgba_;
  std::optional<LoadedPalette> palette_;
  ByRules<FileBaker> files_;
};

}  // namespace palkiln
