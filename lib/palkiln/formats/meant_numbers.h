// Finds the colours of a picture that stand for palette entries or for holes. Their exact values
// matter, so no colour space is applied to them.
#pragma once

#include <optional>
#include <set>
#include <span>

#include "palkiln/formats/decoding.h"

namespace palkiln {

/// True of a colour that the palette has or once had, and of a hole.
class ExactColors {
 public:
  explicit ExactColors(const DecodeOptions& options);
  bool operator()(Rgba8 color) const;

 private:
  const DecodeOptions* options_;
  std::set<Srgb8> known_;
};

/// True of a colour that stands for holes: `--color-key`, or the palette's key if its colour is
/// plainly a key's, as ff00ff is. If the picture's first pixel is near such a colour, it is also
/// true of other near colours, which a lossy save makes of a backdrop.
class KeyColors {
 public:
  KeyColors(const DecodeOptions& options, std::span<const Rgba8> pixels);
  bool operator()(Rgba8 color) const;

 private:
  std::optional<Srgb8> given_, palettes_, backdrop_;
};

/// Copies each key pixel of `stored` into `converted`. They are one picture, before and after its
/// colour space was applied.
void restore_keys(std::span<const Rgba8> stored, std::span<Rgba8> converted,
                  const DecodeOptions& options);

/// True if most of a picture's visible pixels have exactly the palette's colours, or if the picture
/// is indexed and most of its own palette's entries do. Any colour space that its file states is
/// then only a paint program's default.
bool is_painted_by_number(const Picture& picture, const DecodeOptions& options);

}  // namespace palkiln
